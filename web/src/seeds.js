// A manifest's deals: which of them can be played, and the list to find them in.
import { byId, make } from "./dom.js";
import { Lists, TIERS, VERDICTS, idAt, idsOf } from "./lists.js";
import { chip, showPaged } from "./pager.js";
import { randomBelow, shuffled } from "./random.js";
import { noTierSentences } from "./report.js";
import { capitalised, counted, grouped } from "./words.js";

/** @import { Engine } from "./engine.js" */
/** @import { Shelf } from "./player.js" */
/** @import { Report } from "./report.js" */
/** @import { Deal } from "./session.js" */

/** How many deals are tried, in search of one that has not been played. */
const FEW = 200;

/** @implements {Shelf} */
export class SeedShelf {
  /** @param {Report} report @param {string | object | null} dealer @param {Deal[]} deals @param {Engine | null} engine */
  constructor(report, dealer, deals, engine) {
    this.report = report;
    const noun = dealer || report.by_command ? "seed" : "board";
    this.lists = new Lists(report.lists, noun, dealer !== null);
    this.deals = new Map(deals.map((deal) => [deal.id, deal]));
    /** Deals the winnable seeds that are not embedded. */
    this.engine = dealer ? engine : null;
    this.playable = this.engine
      ? report.lists.winnable
      : { count: deals.length, runs: [...this.deals.keys()] };
  }

  /** @param {string} id */
  offers(id) {
    return this.deals.has(id) || (this.engine !== null && this.lists.has("winnable", id));
  }

  /** @param {string} hash */
  choose(hash) {
    const asked = new URLSearchParams(hash.slice(1)).get("seed");
    const [first] = this.deals.size ? this.deals.keys() : idsOf(this.playable);
    if (!asked) return { id: first };
    const id = this.lists.idFor(asked);
    if (this.offers(id)) return { id };
    const verdict = this.lists.verdictOf(id);
    const why = verdict ? `is ${verdict}, and is not playable here` : "is not on this page";
    return { id: first, notice: `${capitalised(this.lists.noun)} ${id} ${why}. This is another.` };
  }

  /** @param {string} id */
  async deal(id) {
    return this.deals.get(id) ?? { id, board: await /** @type {Engine} */ (this.engine).deal(id) };
  }

  /** @param {string} id */
  link(id) {
    return `#seed=${encodeURIComponent(id)}`;
  }

  /** @param {string} id */
  title(id) {
    return `${capitalised(this.lists.noun)} ${id}`;
  }

  /** @param {string} id */
  tier(id) {
    return this.lists.tierOf(id) ?? this.deals.get(id)?.tier;
  }

  *candidates() {
    const { count } = this.playable;
    if (count <= FEW) return yield* shuffled(idsOf(this.playable));
    for (let tries = 0; tries < FEW; tries++) yield idAt(this.playable, randomBelow(count));
    // These need no engine.
    yield* shuffled(this.deals.keys());
  }

  /** What is known of the id that was looked up. @param {string} id */
  answer(id) {
    const { lists, report } = this;
    const [verdict, tier] = [lists.verdictOf(id), this.tier(id)];
    if (tier) return `${this.title(id)} is ${verdict ?? "winnable"}, and ${tier}.`;
    if (verdict === "winnable" && report.grading)
      return `${this.title(id)} is winnable, but has no tier here.${lists.cutsSentence(TIERS) || noTierSentences(report.grading)}`;
    if (verdict) return `${this.title(id)} is ${verdict}.`;
    if (report.ranges && !/^\d+$/.test(id))
      return `“${id}” is not a seed. A seed is a whole number, such as 617.`;
    const cuts = lists.cutsSentence(VERDICTS);
    if (cuts || !report.ranges) return `No ${lists.noun} on this page matches.${cuts}`;
    const spans = report.ranges.map((ends) =>
      [...new Set(ends)].map((end) => grouped(BigInt(end))).join(" to "),
    );
    return `${id} was not vetted; this run covers ${spans.join(" and ") || "other seeds"}.`;
  }

  summary() {
    const [playable, winnable] = [this.playable.count, this.report.stats.proved];
    if (winnable === 0)
      return "No deal in this list is proved winnable, so there is nothing to play.";
    if (playable === winnable) return "Every winnable deal in this list can be played here.";
    return (
      `This page embeds ${counted(playable, "playable deal")}, of ${grouped(winnable)} winnable. ` +
      "For more, pass --deals or --engine to dealvet page."
    );
  }

  showList() {
    const search = /** @type {HTMLInputElement} */ (byId("search"));
    const filter = /** @type {HTMLSelectElement} */ (byId("filter"));
    const { named, noun } = this.lists;
    const { grading, has_proved } = this.report;
    const names = ["winnable", ...(grading ? TIERS : []), ...VERDICTS.slice(has_proved ? 1 : 2)];
    filter.append(
      ...names.map((name) =>
        make("option", { value: name }, `${name} (${grouped(named[name].count)})`),
      ),
    );
    byId("seeds-heading").textContent = `${capitalised(noun)}s`;
    byId("search-label").textContent = `Find a ${noun}`;
    byId("filters").hidden = false;
    const update = () => this.showMatches(filter.value, search.value.trim());
    byId("filters").addEventListener("input", update);
    update();
  }

  /** @param {string} name a list's @param {string} query */
  showMatches(name, query) {
    const { lists } = this;
    const found = query ? lists.find(name, query) : null;
    const chipOf = (/** @type {string} */ id) => {
      const verdict = query || name !== "winnable" ? lists.verdictOf(id) : "";
      const tier = this.tier(id);
      const label = query && tier ? `winnable, ${tier}` : (tier ?? verdict ?? "");
      return chip(id, label, this.offers(id) ? this.link(id) : null);
    };
    const note = (/** @type {number} */ shown) => {
      const cut = lists.cutsSentence([name]);
      if (!found) return `Showing ${grouped(shown)} of ${grouped(lists.named[name].count)}.${cut}`;
      const id = lists.idFor(query);
      if (found.every((other) => other === id)) return this.answer(id);
      const part = shown < found.length ? `; showing ${grouped(shown)}` : "";
      return `Found ${counted(found.length, lists.noun)}${part}.${cut}`;
    };
    showPaged(found ?? idsOf(lists.named[name]), chipOf, note);
  }
}
