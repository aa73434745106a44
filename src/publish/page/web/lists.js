// The seeds: finding one, and showing them a page at a time.
import { byId, make } from "./dom.js";
import { counted } from "./words.js";

/**
 * A list holds runs: an id, or the first and last of consecutive seeds. A long one is cut short.
 * @typedef {number | string} Id
 * @typedef {{ count: number, runs: (Id | [Id, Id])[] }} List
 */

export const TIERS = ["easy", "medium", "hard"];
const VERDICTS = ["winnable", "unwinnable", "unproved"];
const SEEDS_A_PAGE = 48;

/** @param {List} list @returns {Generator<string>} */
function* idsOf(list) {
  for (const run of list.runs) {
    if (!Array.isArray(run)) yield `${run}`;
    else for (let seed = BigInt(run[0]); seed <= BigInt(run[1]); seed++) yield `${seed}`;
  }
}

export class Lists {
  /** @param {Record<string, List>} lists @param {boolean} areSeeds and so in order, unlike boards' ids */
  constructor(lists, areSeeds) {
    this.lists = lists;
    this.sets = areSeeds
      ? null
      : new Map(Object.entries(lists).map(([name, list]) => [name, new Set(idsOf(list))]));
  }

  /** @param {string} name @param {string} id */
  has(name, id) {
    if (this.sets) return Boolean(this.sets.get(name)?.has(id));
    if (!/^\d+$/.test(id)) return false;
    const { runs } = this.lists[name];
    for (let low = 0, high = runs.length; low < high;) {
      const middle = (low + high) >> 1;
      const [first, last = first] = [runs[middle]].flat().map(BigInt);
      if (BigInt(id) < first) high = middle;
      else if (BigInt(id) > last) low = middle + 1;
      else return true;
    }
    return false;
  }

  /** A deal's tier, or else its verdict. @param {string} id */
  labelOf(id) {
    return [...TIERS, ...VERDICTS].find((name) => this.has(name, id));
  }

  /** A seed is looked up in every list; a board's id is searched for in one. @param {string} name @param {string} query */
  *find(name, query) {
    const label = this.labelOf(query);
    if (label && (!TIERS.includes(name) || label === name)) yield query;
    if (query && !this.sets) return;
    for (const id of idsOf(this.lists[name])) {
      if (id !== query && id.toLowerCase().includes(query.toLowerCase())) yield id;
    }
  }
}

/** @param {string} id */
export const linkTo = (id) => `#seed=${encodeURIComponent(id)}`;

/** @param {Lists} lists @param {Set<string>} playable @param {boolean} isGraded */
export function showSeeds(lists, playable, isGraded) {
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  const filter = /** @type {HTMLSelectElement} */ (byId("filter"));
  const names = [VERDICTS[0], ...(isGraded ? TIERS : []), ...VERDICTS.slice(1)];
  filter.append(
    ...names.map((name) =>
      make("option", { value: name }, `${name} (${lists.lists[name].count.toLocaleString("en")})`),
    ),
  );

  const item = (/** @type {string} */ id) => {
    const label = lists.labelOf(id) ?? "";
    const text = label === "winnable" && !search.value ? [id] : [id, " ", make("small", {}, label)];
    return make(
      "li",
      {},
      playable.has(id) ? make("a", { href: linkTo(id) }, ...text) : make("span", {}, ...text),
    );
  };
  const update = (/** @type {number} */ most) => {
    const query = search.value.trim().replace(lists.sets ? /^$/ : /^#|,/g, "");
    const found = [];
    for (const id of lists.find(filter.value, query)) if (found.push(id) > most) break;
    const shown = Math.min(found.length, most);
    byId("seeds").replaceChildren(...found.slice(0, most).map(item));
    byId("more").hidden = found.length <= most;
    byId("seeds-note").textContent = query
      ? `${shown ? `Found ${counted(shown, "seed")}` : "No seed on this page matches"}.`
      : `Showing ${shown.toLocaleString("en")} of ${lists.lists[filter.value].count.toLocaleString("en")}. A link opens its deal on the table.`;
  };
  for (const control of [search, filter])
    control.addEventListener("input", () => update(SEEDS_A_PAGE));
  byId("more").addEventListener("click", () =>
    update(byId("seeds").childElementCount + 5 * SEEDS_A_PAGE),
  );
  update(SEEDS_A_PAGE);
}
