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
  tools.append(copyButton("Copy source", () => listing.textContent));
}

function revealTarget() {
  const target = document.getElementById(location.hash.slice(1));
  const harness = target?.closest(".harness.folded");
  if (harness) foldHarness(harness, false);
  return target;
}

addEventListener("hashchange", () => {
  if (document.querySelector(".harness.folded :target")) revealTarget().scrollIntoView();
});
