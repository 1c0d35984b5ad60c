// The files of this folder are joined, in order, into one script and share one scope.

const siteTop = new URL("..", document.currentScript.src);
const fromDisk = location.protocol === "file:";

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const announcer = element("div", { className: "unseen", role: "status" });

async function copyText(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Without HTTPS there is only the older way.
  document.addEventListener("copy", (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  }, { once: true });
  if (!document.execCommand("copy")) throw new Error("refused");
}

function copyButton(label, getText) {
  const button = element("button", { type: "button" }, label);
  button.onclick = async () => {
    button.style.minWidth = `${button.offsetWidth}px`;
    const outcome = await copyText(getText()).then(() => "Copied", () => "Could not copy");
    button.textContent = announcer.textContent = outcome;
    setTimeout(() => {
      button.textContent = label;
      announcer.textContent = "";
    }, 1500);
  };
  return button;
}

function loadModule(name) {
  return import(new URL(`static/js/${name}`, siteTop));
}
