// What the buttons do, and which deal is on the table.
import { checkStuck, findPar, findSolution, giveHint, rewind } from "./advice.js";
import { byId, make } from "./dom.js";
import { draw } from "./draw.js";
import { isWon } from "./rules.js";
import { Session } from "./session.js";

/** @import { Advice } from "./advice.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Deal } from "./session.js" */
/**
 * @typedef {object} Shelf The deals that a page offers: a list's seeds, or a calendar's days.
 * @property {(hash: string) => { id?: string, notice?: string }} choose The deal for an address,
 *   and a notice if that is not the one asked for.
 * @property {(id: string) => Promise<Deal>} deal
 * @property {() => string} summary
 * @property {() => void} showList
 * @property {(id: string) => string} link
 * @property {(id: string) => string} title
 * @property {(id: string) => string | undefined} tier
 * @property {() => Iterable<string>} candidates Deals for a new game, in a random order.
 * @property {(id: string, progress: string) => void} [mark] Shows how far a deal has been played.
 */

const MILLISECONDS_A_MOVE = 550;
/** A player who pauses this long may be looking for a move that is not there. */
const MILLISECONDS_OF_DOUBT = 1000;
const THINKING = "Thinking…";

/** @param {Error} error */
const failed = (error) => (/** @type {Session} */ session) =>
  session.say(`That needs the solver, which cannot run: ${error.message}.`, true);

/** @param {string} link */
export function showInAddress(link) {
  try {
    if (link !== location.hash) history.pushState(null, "", link);
  } catch {
    // A page in an `srcdoc` frame has no address of its own.
  }
}

export class Player {
  /** @param {Rules} rules @param {Shelf} shelf @param {Engine | null} engine @param {Deal} first */
  constructor(rules, shelf, engine, first) {
    this.rules = rules;
    this.shelf = shelf;
    this.engine = engine;
    this.session = new Session(rules, first);
    this.sessions = new Map([[first.id, this.session]]);
    /** Set while the solution plays by itself. @type {number | undefined} */
    this.timer = undefined;
    /** Counts actions, so that an answer which comes after the next one is dropped. */
    this.turn = 0;
    /** Counts the deals asked for. Only another such request drops one. */
    this.opening = 0;
  }

  /**
   * Anything that the player does pauses the solution. An action that was meant for a table which
   * another tab has changed since is dropped.
   * @param {(session: Session) => void} action
   */
  act(action) {
    const { session } = this;
    clearInterval(this.timer);
    this.timer = undefined;
    this.turn++;
    if (session.message === THINKING) session.say("");
    if (session.trail.catchUp()) session.arrive("This is your game as another tab left it.");
    else action(session);
    this.redraw();
    if (session.message === THINKING || session.shown !== null) return;
    if (session.mayBeStuck) this.consultUnasked(checkStuck, MILLISECONDS_OF_DOUBT);
    else if (!session.proof && isWon(this.rules, session.table)) this.consultUnasked(findPar, 0);
  }

  catchUp() {
    if (this.session.trail.isStale) this.act(() => {});
  }

  redraw() {
    const { id, trail } = this.session;
    const tier = this.shelf.tier(id);
    const parts = [this.shelf.title(id), ...(tier ? [` · ${tier}`] : [])];
    byId("deal-name").replaceChildren(...parts.map((part) => make("span", {}, part)));
    this.shelf.mark?.(id, trail.progress);
    draw(this.session, { isRunning: this.timer !== undefined, hasEngine: this.engine !== null });
  }

  /** A deal's game, as it was left in any tab. @param {string} id */
  async sessionOf(id) {
    const session = this.sessions.get(id) ?? new Session(this.rules, await this.shelf.deal(id));
    session.trail.catchUp();
    return session;
  }

  /** Puts a game on the table, once it is dealt. @param {Promise<Session>} dealt @param {(session: Session) => void} then */
  async open(dealt, then) {
    const opening = ++this.opening;
    const session = await dealt;
    if (opening !== this.opening) return;
    this.sessions.set(session.id, (this.session = session));
    this.act(then);
  }

  /** A deal that has not been played or, failing that, has not been won. */
  async leastPlayed() {
    const others = [];
    for (const id of this.shelf.candidates()) {
      const session = await this.sessionOf(id).catch(() => null);
      if (!session || id === this.session.id) continue;
      if (session.trail.progress === "new") return session;
      others.push(session);
    }
    return others.find(({ trail }) => trail.progress !== "won") ?? others[0] ?? this.session;
  }

  newGame() {
    const left = this.session;
    const isKept = left.trail.progress === "started";
    const kept = isKept ? ` ${this.shelf.title(left.id)} is kept as you left it.` : "";
    this.open(this.leastPlayed(), (session) => {
      showInAddress(this.shelf.link(session.id));
      if (session === left) session.arrive("There is no other deal here yet.");
      else if (session.trail.progress === "new") session.arrive(`A new game.${kept}`);
      else session.arrive("No new deal is left, so here is one as you left it.");
    });
  }

  /** Asks the engine, and acts on its answer unless the player has moved on. @param {Advice} advice */
  async consult(advice) {
    const { engine, session } = this;
    if (!engine) return;
    this.act(() => session.say(THINKING));
    const { turn } = this;
    const isWanted = () => turn === this.turn;
    const action = await advice(engine, session, isWanted).catch(failed);
    if (isWanted()) this.act(action);
  }

  /** The same, for what the player did not ask, and so need not hear has failed. @param {Advice} advice @param {number} delay */
  consultUnasked(advice, delay) {
    const { engine, session, turn } = this;
    const isWanted = () => turn === this.turn;
    setTimeout(async () => {
      if (!engine || !isWanted()) return;
      const action = await advice(engine, session, isWanted).catch(() => null);
      if (!action || !isWanted()) return;
      action();
      this.redraw();
    }, delay);
  }

  hint() {
    if (!this.engine) return;
    let isGiven = true;
    this.act((session) => (isGiven = session.hintFromLine()));
    if (!isGiven) this.consult(giveHint);
  }

  rewind() {
    this.consult(rewind);
  }

  showSolution() {
    if (this.session.proof) this.act((session) => session.show(0));
    else this.consult(findSolution);
  }

  /** @param {number} by */
  step(by) {
    this.act((session) => session.show((session.shown ?? 0) + by));
  }

  playOrPause() {
    const wasRunning = this.timer !== undefined;
    this.act((session) => {
      if (wasRunning) return;
      const isAtEnd = () => session.shown === session.proof?.length;
      if (isAtEnd()) session.show(0);
      this.timer = window.setInterval(() => {
        session.show((session.shown ?? 0) + 1);
        if (isAtEnd()) this.playOrPause();
        else this.redraw();
      }, MILLISECONDS_A_MOVE);
    });
  }
}
