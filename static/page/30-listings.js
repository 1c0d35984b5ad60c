// Copy buttons, the folded harness, and links to sections, lines and rows.

function anchorTo(id, what) {
  return element("a", { className: "anchor", href: `#${id}`, ariaLabel: `Link to ${what}` });
}

function addAnchors(main) {
  for (const heading of main.querySelectorAll("h2[id], section[id] > h2")) {
    heading.append(anchorTo(heading.id || heading.parentElement.id, "this section"));
  }
  for (const row of main.querySelectorAll("tr[id]")) row.cells[0].append(anchorTo(row.id, "this check"));
  main.addEventListener("click", ({ target, offsetX }) => {
    const onLineNumber = target.matches("pre a[id]") && offsetX < parseFloat(getComputedStyle(target, "::before").width) + 8;
    if (!onLineNumber) return;
    const { scrollX, scrollY } = window;
    location.hash = target.id;
    scrollTo(scrollX, scrollY);
  });
}

function foldHarness(harness, folded) {
  harness.classList.toggle("folded", folded);
  harness.classList.toggle("open", !folded);
  const button = harness.closest("section").querySelector("button[aria-expanded]");
  button.ariaExpanded = String(!folded);
  button.textContent = folded ? "Show harness" : "Fold harness";
}

function addTools(listing) {
  const tools = element("div", { className: "tools" });
  listing.before(tools);
  const harness = listing.querySelector(".harness");
  if (harness) {
    const onclick = () => foldHarness(harness, harness.matches(".open"));
    tools.append(element("button", { ariaExpanded: "false", onclick }));
    harness.removeAttribute("tabindex");
    foldHarness(harness, true);
  }
  for (const code of listing.querySelectorAll(".own")) if (code.scrollWidth > code.clientWidth) code.tabIndex = 0;
  tools.append(copyButton("Copy source", () => listing.textContent));
}

function revealTarget() {
  const target = document.getElementById(location.hash.slice(1));
  const harness = target?.closest(".harness.folded");
  if (harness) foldHarness(harness, false);
  return target;
}

// A browser's own copy drops a listing's last line end, and with it the digest.
document.addEventListener("copy", (event) => {
  const range = getSelection().rangeCount && !event.target.closest?.("textarea, input") && getSelection().getRangeAt(0);
  const within = range && !range.collapsed && range.commonAncestorContainer;
  const listing = within && (within.closest ? within : within.parentElement).closest("section[id] > pre");
  if (!listing) return;
  const whole = range.toString().trim() === listing.textContent.trim();
  event.clipboardData.setData("text/plain", whole ? listing.textContent : range.toString());
  event.preventDefault();
});

addEventListener("hashchange", () => {
  if (document.querySelector(".harness.folded :target")) revealTarget().scrollIntoView();
});
