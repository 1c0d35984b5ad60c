import { findIds } from "./ids.js";
import { caseUrl, element, top } from "./site.js";

const PAGE_SIZE = 10;
const FIELDS = ["q", "category", "repair"];
const form = document.getElementById("search");
const [status, list, more] = ["status", "results", "more"].map((name) => document.getElementById(`search-${name}`));
const categories = new Map([...form.category.options].map((option) => [option.value, option.text]));
const volumes = Number(form.dataset.volumes);
let engine;
let latest = 0; // Answers can arrive out of order; only the newest question's is shown.

async function startEngine() {
  const folder = (volume) => new URL(`search/pagefind/${volume}/`, top);
  const options = { baseUrl: "/", excerptLength: 36 };
  const pagefind = await import(`${folder(0)}pagefind.js`);
  await pagefind.options({ ...options, noWorker: true });
  for (let volume = 1; volume < volumes; volume++) await pagefind.mergeIndex(folder(volume).pathname, options);
  return pagefind;
}

function card(id, title, text, remarks) {
  return element("li", {},
    element("a", { href: caseUrl(id) }, element("b", {}, id), ` ${title}`),
    element("p", {}, ...text, element("small", {}, remarks.filter(Boolean).join(" · "))));
}

async function idCard(id) {
  const response = await fetch(caseUrl(id, "case.json"));
  if (!response.ok) return card(id, "A former ID", ["It leads to the case’s present page."], []);
  const record = await response.json();
  return card(id, record.title, [], [record.category, record.withdrawn && "Withdrawn"]);
}

/** An excerpt is HTML by Pagefind's account. Only its text and its marks are taken, so it can hold nothing else. */
function excerptNodes(html) {
  const plain = (text) => new DOMParser().parseFromString(`<pre>\n${text.replaceAll("<", "&lt;")}`, "text/html").body.textContent;
  return html.split(/<\/?mark>/).map((piece, index) => (index % 2 ? element("mark", {}, plain(piece)) : plain(piece)));
}

/** The title stands above the excerpt already, and a sentence that is cut short should say so. */
function trimmed(excerpt, title) {
  const [words, titleWords] = [excerpt.split(" "), title.split(" ")];
  const bare = (word = "") => word.replace(/<\/?mark>|&\w+;|\W/g, "");
  const skipped = titleWords.findIndex((_, start) => titleWords.slice(start).every((word, at) => bare(word) === bare(words[at])));
  const text = (skipped < 0 ? words : words.slice(titleWords.length - skipped)).join(" ");
  return /[.!?](<\/mark>)?$/.test(text) ? text : `${text} …`;
}

async function resultCard(result) {
  const { url, meta, excerpt, filters } = await result.data();
  const remarks = [categories.get(filters.category?.[0]), filters.repair?.[0] === "held" && "Repair held for members"];
  return card(url.match(/([^/]+)\.html/)[1], meta.title, excerptNodes(trimmed(excerpt, meta.title)), remarks);
}

async function showMore(results, question) {
  const cards = await Promise.all(results.splice(0, PAGE_SIZE).map(resultCard));
  if (question !== latest) return [];
  more.hidden = !results.length;
  more.onclick = async () => {
    const added = await showMore(results, question);
    list.append(...added);
    added[0]?.querySelector("a").focus();
  };
  return cards;
}

async function search(goToId) {
  const question = ++latest;
  const values = FIELDS.map((name) => [name, form[name].value.trim()]).filter(([, value]) => value);
  const { q = "", ...filters } = Object.fromEntries(values);
  const ids = await findIds(q);
  if (question !== latest) return;
  // The search page takes no place in the history on the way to a case, or Back would bounce forward again.
  if (goToId && ids.length === 1) return location.replace(caseUrl(ids[0]));
  history.replaceState(null, "", values.length ? `?${new URLSearchParams(values)}` : location.pathname);

  const asked = values.length && volumes;
  const results = asked ? (await (await (engine ??= startEngine())).search(q || null, { filters })).results : [];
  const count = ids.length + results.length;
  const cards = [...(await Promise.all(ids.map(idCard))), ...(await showMore(results, question))];
  if (question !== latest) return;
  list.replaceChildren(...cards);
  if (!values.length) status.textContent = "";
  else status.textContent = count ? `${count} ${count === 1 ? "match" : "matches"}` : "No case matches. Try fewer words, or no filter.";
}

function ask(goToId) {
  search(goToId).catch(() => {
    engine = undefined;
    status.textContent = "The search index could not be loaded. Check the connection, and reload the page.";
  });
}

let pause;
form.addEventListener("input", () => {
  clearTimeout(pause);
  pause = setTimeout(ask, 200, false);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  clearTimeout(pause);
  ask(true);
});

const asked = new URLSearchParams(location.search);
for (const name of FIELDS) if (asked.has(name)) form[name].value = asked.get(name);
form.q.focus();
ask(asked.has("q") && performance.getEntriesByType("navigation")[0]?.type !== "back_forward");
