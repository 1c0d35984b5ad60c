// The 404 page: goes to the case that the address seems to mean, or offers its words to the search.
import { findIds } from "./ids.js";
import { caseUrl, top } from "./site.js";

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

const path = location.pathname.startsWith(top.pathname) ? location.pathname.slice(top.pathname.length) : location.pathname;
const segments = decoded(path).split("/").map((part) => part.replace(/\.(html?|json|zip)$|[).,]+$/i, "")).filter(Boolean);

async function rescue() {
  for (const [index, segment] of [...segments.entries()].reverse()) {
    // A bare number is an ID only where one would stand, and not in `page/2`.
    if (/^\d+$/.test(segment) && index > 0 && segments[index - 1] !== "cases") continue;
    const ids = await findIds(segment.match(/^[a-z][a-z0-9]*-\d+(?=-)/i)?.[0] ?? segment);
    if (ids.length !== 1) continue;
    const target = caseUrl(ids[0], /case\.json$/.test(path) && !path.includes(`cases/${ids[0]}/`) ? "case.json" : "");
    // If the case's own page is the one that is missing, going there would come back here for ever.
    if (target.pathname === location.pathname) return;
    return location.replace(target + location.search + location.hash);
  }
}

const words = segments.filter((part) => !/^(cases|categories|tags|page|index|404|\d+)$/.test(part)).at(-1) ?? "";
document.querySelector("input[type=search]").value = words.replace(/[-_+]+/g, " ");
await rescue();
