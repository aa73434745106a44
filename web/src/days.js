// A calendar's deals: today's, and the earlier days'.
import { byId } from "./dom.js";
import { plainSeed } from "./lists.js";
import { chip, showPaged } from "./pager.js";
import { shuffled } from "./random.js";
import { tableOf } from "./rules.js";
import { progressOf } from "./trail.js";
import { counted, grouped } from "./words.js";

/** @import { Shelf } from "./player.js" */
/** @import { Deal } from "./session.js" */
/** @typedef {{ date: string, id: string, tier: string | null }} Day */

/** As `2027-01-31`, so that dates sort as text. A day begins at midnight UTC, as for `seedFor`. */
const today = () => new Date().toISOString().slice(0, 10);

/** A device that sleeps stops its timers, so this looks often. @param {() => void} then */
export function onNewDay(then) {
  let day = today();
  const look = () => day !== (day = today()) && then();
  setInterval(look, 1000);
  document.addEventListener("visibilitychange", look);
}

/** @param {Day} day @param {string} progress */
const labelOf = ({ date, tier }, progress) =>
  [date === today() && "today", tier, progress !== "new" && progress].filter(Boolean).join(", ");

/** @implements {Shelf} */
export class DayShelf {
  /** @param {import("./rules.js").Rules} rules @param {Day[]} days in order @param {Deal[]} deals */
  constructor(rules, days, deals) {
    this.rules = rules;
    this.days = days;
    this.dayOf = new Map(days.map((day) => [day.id, day]));
    this.deals = new Map(deals.map((deal) => [deal.id, deal]));
  }

  /** The days that have come, the latest first. */
  get past() {
    const now = today();
    return this.days.filter((day) => day.date <= now).reverse();
  }

  /** @param {string} hash */
  choose(hash) {
    const asked = new URLSearchParams(hash.slice(1));
    const [date, seed, past] = [asked.get("date"), asked.get("seed"), this.past];
    const wanted = date || today();
    const isSeed = (/** @type {Day} */ { id }) => id === seed || id === plainSeed(`${seed}`);
    const found = past.find((day) => (seed ? isSeed(day) : day.date === wanted));
    if (found || past.length === 0) return { id: found?.id };
    let why = date ? `There is no deal for ${date}` : "Today is outside this calendar";
    if (seed) why = `Seed ${seed} is not the deal of any day so far`;
    else if (this.days.some((day) => day.date === date)) why = `${date} has not come yet`;
    return { id: past[0].id, notice: `${why}. This is the latest deal.` };
  }

  /** @param {string} id */
  async deal(id) {
    return /** @type {Deal} */ (this.deals.get(id));
  }

  /** @param {string} id */
  link(id) {
    return `#date=${this.dayOf.get(id)?.date}`;
  }

  /** @param {string} id */
  title(id) {
    const { date } = /** @type {Day} */ (this.dayOf.get(id));
    return `${date === today() ? "Today, " : ""}${date}`;
  }

  /** @param {string} id */
  tier(id) {
    return this.dayOf.get(id)?.tier ?? undefined;
  }

  candidates() {
    return shuffled(this.past.map(({ id }) => id));
  }

  /** @param {string} id @param {string} progress */
  mark(id, progress) {
    const label = byId("seeds").querySelector(`[href="${this.link(id)}"] small`);
    const words = labelOf(/** @type {Day} */ (this.dayOf.get(id)), progress);
    label?.replaceChildren(words && ` ${words}`);
  }

  /** Takes up what other tabs have played. */
  markAll() {
    for (const { id } of this.past.slice(0, byId("seeds").childElementCount))
      this.mark(id, this.progress(id));
  }

  /** @param {string} id */
  progress(id) {
    const { board } = /** @type {Deal} */ (this.deals.get(id));
    return progressOf(this.rules, tableOf(this.rules, board));
  }

  summary() {
    const [first, last, now] = [this.days[0]?.date, this.days.at(-1)?.date, today()];
    if (!first || !last) return "This calendar has no days, so there is nothing to play.";
    if (now < first)
      return `Today, ${now}, is outside this calendar. There is nothing to play until ${first}.`;
    if (now > last) return `Today, ${now}, is outside this calendar, which ended on ${last}.`;
    return `There is a new deal at midnight UTC, until ${last}.`;
  }

  showList() {
    const { past } = this;
    byId("seeds-heading").textContent = "Days";
    const chipOf = (/** @type {Day} */ day) =>
      chip(day.date, labelOf(day, this.progress(day.id)), this.link(day.id));
    showPaged(
      past,
      chipOf,
      (shown) => `Showing ${grouped(shown)} of ${counted(past.length, "day")} so far.`,
    );
  }
}
