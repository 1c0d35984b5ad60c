// What the modules share.

export const top = new URL("../..", import.meta.url);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function caseUrl(id, file = "index.html") {
  return new URL(`cases/${id}/${file}`, top);
}
