// A manifest's lists of seeds, and finding a seed in them.

/**
 * A list holds runs: an id, or the first and last of consecutive seeds. A long one is cut short.
 * @typedef {number | string} Id
 * @typedef {{ count: number, runs: (Id | [Id, Id])[], is_cut_short?: boolean }} List
 */

export const TIERS = ["easy", "medium", "hard"];
export const VERDICTS = ["winnable", "unwinnable", "unproved"];

/** A seed as people type it, such as `#007`, `11,982` or `1m`, in its plain form. @param {string} text */
export function plainSeed(text) {
  const digits = text.trim().replace(/^#\s*|[,_\s](?=\d{3}(\D|$))/g, "");
  const [, whole, unit] = digits.toLowerCase().match(/^(\d+)([km]?)$/) ?? [];
  return whole ? `${BigInt(whole + ({ k: "000", m: "000000" }[unit] ?? ""))}` : text.trim();
}

/** @param {List} list @returns {Generator<string>} */
export function* idsOf(list) {
  for (const run of list.runs) {
    if (!Array.isArray(run)) yield `${run}`;
    else for (let seed = BigInt(run[0]); seed <= BigInt(run[1]); seed++) yield `${seed}`;
  }
}

/** A list may hold billions of seeds, so this goes by runs. @param {List} list @param {number} index */
export function idAt(list, index) {
  for (const run of list.runs) {
    const length = Array.isArray(run) ? Number(BigInt(run[1]) - BigInt(run[0])) + 1 : 1;
    if (index < length) return Array.isArray(run) ? `${BigInt(run[0]) + BigInt(index)}` : `${run}`;
    index -= length;
  }
  throw new RangeError("the list is not that long");
}

export class Lists {
  /** @param {Record<string, List>} lists @param {string} noun @param {boolean} areInOrder as a dealer's seeds are */
  constructor(lists, noun, areInOrder) {
    this.named = lists;
    this.noun = noun;
    this.sets = areInOrder
      ? null
      : new Map(Object.entries(lists).map(([name, list]) => [name, new Set(idsOf(list))]));
  }

  /** @param {string} name @param {string} id */
  has(name, id) {
    if (this.sets) return Boolean(this.sets.get(name)?.has(id));
    if (!/^\d+$/.test(id)) return false;
    const { runs } = this.named[name];
    for (let low = 0, high = runs.length; low < high;) {
      const middle = (low + high) >> 1;
      const [first, last = first] = [runs[middle]].flat().map(BigInt);
      if (BigInt(id) < first) high = middle;
      else if (BigInt(id) > last) low = middle + 1;
      else return true;
    }
    return false;
  }

  /** @param {string} id */
  verdictOf(id) {
    return VERDICTS.find((name) => this.has(name, id));
  }

  /** @param {string} id */
  tierOf(id) {
    return TIERS.find((name) => this.has(name, id));
  }

  /** Where each of these lists stops, of those that were cut short. @param {string[]} names */
  cutsSentence(names) {
    const stops = (/** @type {string} */ name) =>
      ` This page’s ${name} list stops at ${this.noun} ${[this.named[name].runs.at(-1)].flat().at(-1)}; the manifest has the rest.`;
    return names.map((name) => (this.named[name].is_cut_short ? stops(name) : "")).join("");
  }

  /** The id that some text means. A board may really be called `007`. @param {string} text */
  idFor(text) {
    return this.sets && this.verdictOf(text) ? text : plainSeed(text);
  }

  /** An id is looked up in every list, and part of a board's is searched for in one. @param {string} name @param {string} query */
  find(name, query) {
    const id = this.idFor(query);
    const has = (/** @type {string} */ other) =>
      other !== id && other.toLowerCase().includes(query.toLowerCase());
    const partial = [...(this.sets?.get(name) ?? [])].filter(has);
    return this.verdictOf(id) ? [id, ...partial] : partial;
  }
}
