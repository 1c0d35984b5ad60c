// Sets up whichever page this is. Larger features are modules, loaded only where they are used.

function addTryButton(main) {
  if (main.dataset.try === "off") return;
  const button = element("button", {}, "Try your own fix");
  button.onclick = async () => {
    if (!fromDisk) return (await loadModule("try/editor.js")).openEditor(main);
    const advice = "Running a fix needs a web server: use failure-map serve, or the published site.";
    button.parentElement.after(element("p", { className: "notice", role: "status" }, advice));
    button.remove();
  };
  main.querySelector("#failure .tools").append(button);
}

function setUpCase(main) {
  main.querySelectorAll("section > pre").forEach(addTools);
  addAnchors(main);
  addReviewTools(main);
  addTryButton(main);
  warnIfChanged(main);
  revealTarget()?.scrollIntoView();
}

function startModule(name, status, feature) {
  const say = (textContent) => Object.assign(status, { textContent, className: "notice" });
  if (fromDisk) say(`${feature} needs a web server, and this page was opened from disk. Run failure-map serve and open the address that it prints.`);
  else loadModule(name).catch(() => say(`${feature} could not start. Check the connection, and reload the page.`));
}

if (document.querySelector("main #changes")) {
  setUpCase(document.querySelector("main"));
  if (document.querySelector("[data-sealed]") && !fromDisk) loadModule("unlock.js").then(({ unlock }) => unlock(setUpCase), console.warn);
} else if (document.getElementById("search")) {
  startModule("search.js", document.getElementById("search-status"), "Search");
} else if (document.getElementById("sign-in")) {
  startModule("sign-in.js", document.getElementById("members-status"), "Signing in");
} else if (document.getElementById("not-found") && !fromDisk) {
  loadModule("rescue.js").catch(console.warn); // The page is of use without it.
}
