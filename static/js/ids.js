import { top } from "./site.js";

const IDS_PER_FILE = 1000n;

/** The published IDs that `FA-12`, `fa 12`, `#12` and the like could mean. */
export async function findIds(spelling) {
  const match = spelling.trim().toUpperCase().match(/^#?([A-Z][A-Z0-9]*?)??[\s#_\u2010-\u2015-]*0*(\d{1,40})$/);
  if (!match) return [];
  const [, prefix, number] = match;
  const response = await fetch(new URL(`search/ids/${BigInt(number) / IDS_PER_FILE}.json`, top));
  const ids = response.ok ? await response.json() : [];
  return ids.filter((id) => (prefix ? id.toUpperCase() === `${prefix}-${number}` : id.endsWith(`-${number}`)));
}
