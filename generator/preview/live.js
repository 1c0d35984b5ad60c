// Added to each page by `failure-map serve`: reloads after a build, and shows its problems.
{
  const version = document.currentScript.dataset.version;
  const panel = document.createElement("pre");
  panel.id = "preview-problems";
  panel.role = "alert";
  panel.tabIndex = 0;
  panel.style.cssText = `position: fixed; inset: auto 0 0; z-index: 9; max-height: 45vh; overflow: auto; margin: 0;
    padding: 1rem 1.5rem; border: 0; border-top: 4px solid #ff8f7e; border-radius: 0; background: #2b1512;
    color: #ffe9e5; font: 13px/1.6 ui-monospace, monospace; white-space: pre-wrap`;

  // Polling, because a browser allows only six open connections to one server, for all its tabs together.
  async function poll() {
    try {
      const status = await (await fetch("/_preview/status")).json();
      if (status.version !== version) return location.reload();
      if (status.problems.length && !panel.isConnected) {
        panel.textContent = `The last build found problems:\n\n${status.problems.join("\n")}`;
        document.body.append(panel);
      }
      setTimeout(poll, document.hidden ? 1000 : 100);
    } catch {
      setTimeout(poll, 2000); // The server has stopped, and may come back.
    }
  }
  poll();
}
