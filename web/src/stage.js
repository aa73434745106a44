// Keeps the table on the deal that the address names.
import { byId } from "./dom.js";
import { focusTable } from "./draw.js";
import { listen } from "./input.js";
import { Player, showInAddress } from "./player.js";

/** @import { Engine } from "./engine.js" */
/** @import { Shelf } from "./player.js" */
/** @import { Rules } from "./rules.js" */

/** The table, once there is a deal for it. */
export class Stage {
  /** @param {Rules} rules @param {Shelf} shelf @param {Engine | null} engine */
  constructor(rules, shelf, engine) {
    this.rules = rules;
    this.shelf = shelf;
    this.engine = engine;
    /** @type {Player | null} */
    this.player = null;
    /** Why the deal is not the one that was asked for. @type {string | undefined} */
    this.notice = undefined;
  }

  /** Whether a deal is then on the table. No other stands in for one that cannot be dealt. @param {string} link */
  async follow(link) {
    const { id, notice } = this.shelf.choose(link);
    if (id === undefined) return false;
    try {
      const player = this.player ?? this.seat(await this.shelf.deal(id));
      await player.open(player.sessionOf(id), (session) => {
        session.welcome();
        this.notice = notice;
        if (notice) session.say(notice, true);
      });
      byId("embedded").textContent = this.shelf.summary();
      byId("play").hidden = byId("keys").hidden = false;
    } catch (error) {
      const cause = /** @type {Error} */ (error).message;
      byId("embedded").textContent =
        `${this.shelf.title(id)} cannot be dealt: ${cause}. The first deals in the list need neither.`;
      byId("play").hidden = true;
    }
    return !byId("play").hidden;
  }

  /** Follows a link, and brings the player to the table. @param {string} link */
  async visit(link) {
    showInAddress(link);
    if (!(await this.follow(link))) return;
    byId("play").scrollIntoView({ block: "nearest" });
    focusTable();
  }

  /** @param {import("./session.js").Deal} deal */
  seat(deal) {
    if (!this.player) listen((this.player = new Player(this.rules, this.shelf, this.engine, deal)));
    return this.player;
  }

  /** For a new day. A player who is only waiting for it gets its deal. */
  refresh() {
    byId("embedded").textContent = this.shelf.summary();
    this.shelf.showList();
    if (this.player && this.player.session.message !== this.notice) this.player.redraw();
    else this.follow(location.hash);
  }
}
