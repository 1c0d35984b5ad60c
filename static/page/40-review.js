// Citing a case in a review. generator/site/citation.py writes the same Markdown for `failure-map link`.

const SHORT_DIGEST = 8;

function fenceFor(text, least) {
  return "`".repeat(Math.max(least, ...(text.match(/`+/g) ?? []).map((run) => run.length + 1)));
}

function asCode(whole) {
  const characters = [...whole];
  const text = (characters.length <= 200 ? whole : `${characters.slice(0, 199).join("")}…`).replaceAll("\n", " ");
  const edge = [fenceFor(text, 1), text.includes("`") || !text ? " " : ""];
  return edge.join("") + text + edge.reverse().join("");
}

function asLiteral(text) {
  const pieces = text.split(/(?<![A-Za-z0-9])(@[A-Za-z0-9_/-]+)/);
  return pieces.map((piece, index) => (index % 2 ? `\`${piece}\`` : piece.replace(/[\\`*_[\]<>&~$|]/g, "\\$&"))).join("");
}

function asMarkdown(node) {
  if (node.nodeName === "CODE") return asCode(node.textContent);
  if (node.nodeName === "H2") return "";
  return node.nodeType === Node.TEXT_NODE ? asLiteral(node.data) : [...node.childNodes].map(asMarkdown).join("");
}

function cellText(cell) {
  const copy = cell.cloneNode(true);
  for (const extra of copy.querySelectorAll("small, summary")) extra.remove();
  return copy.textContent;
}

function caseDigest(main) {
  return main.querySelector(".digest code").textContent;
}

function citation(main, withDiff, withFixture) {
  const id = main.querySelector(".eyebrow").textContent.split(" ")[0];
  const page = document.querySelector("link[rel=canonical]")?.href ?? new URL(fromDisk ? "index.html" : ".", location).href;
  const link = `[${id}: ${asLiteral(main.querySelector("h1").firstChild.data)}](${page}?cited=${caseDigest(main).slice(0, SHORT_DIGEST)})`;
  const cause = main.querySelector("#root-cause").parentElement;
  const parts = [`${link} — ${asMarkdown(cause.querySelector("p") ?? cause).replace(/\s*\n\s*/g, " ").trim()}`];
  if (withDiff) {
    const diff = main.querySelector("#changes > div:last-of-type pre").textContent;
    parts.push(`${fenceFor(diff, 3)}diff\n${diff}${fenceFor(diff, 3)}`);
  }
  if (withFixture) {
    const [label, actual, expected] = [...main.querySelector("#failure tr.no").cells].map((cell) => asCode(cellText(cell)));
    parts.push(`Failing check ${label}: got ${actual}, expected ${expected}.`);
  }
  return parts.join("\n\n");
}

function addReviewTools(main) {
  const [diff, fixture] = [0, 1].map(() => element("input", { type: "checkbox" }));
  const tools = element("li", { className: "review" }, copyButton("Copy for review", () => citation(main, diff.checked, fixture.checked)));
  // A review is read by more people than the members, so a held repair's diff is not on offer even to them.
  if (!("held" in main.dataset)) tools.append(element("label", {}, diff, "with diff"));
  tools.append(element("label", {}, fixture, "with fixture"));
  main.querySelector(".status").append(tools);
}

function warnIfChanged(main) {
  const cited = new URLSearchParams(location.search).get("cited")?.toLowerCase().match(/^[0-9a-f]{4,64}/)?.[0];
  if (!cited || caseDigest(main).startsWith(cited)) return;
  const now = caseDigest(main).slice(0, cited.length);
  const dismiss = element("button", { onclick: () => dismiss.parentElement.remove() }, "Dismiss");
  main.prepend(element("p", { className: "notice changed", role: "status" },
    element("b", {}, "This case has changed since it was cited. "),
    `The link names digest ${cited}, and the case is now ${now}, so the review may describe an earlier version. `, dismiss));
}
