// One deal being played, or its solution being shown.
import {
  afterAutoplay,
  afterMove,
  hasMove,
  isWon,
  liftFault,
  moveFault,
  readMove,
} from "./rules.js";
import { faultSentence, moveSentence, runName } from "./words.js";

/** @import { Game, Table } from "./rules.js" */
/** @typedef {{ id: string, table: Table, proof: string }} Deal */

export class Session {
  /** @param {Game} game @param {Deal} deal */
  constructor(game, deal) {
    this.game = game;
    this.deal = deal;
    /** The table at the start, and after each move with the cards that it sent home. */
    this.history = [deal.table];
    /** @type {{ from: string, count: number } | null} */
    this.held = null;
    this.proof = deal.proof.split(" ").filter(Boolean).map(readMove);
    /** How much of the proof is played, while it is being shown. @type {number | null} */
    this.shown = null;
    this.message = "Tap a card to pick it up, then tap where it should go.";
    this.isWarning = false;
    this.noticeEnd();
  }

  /** @returns {Table} */
  get table() {
    return this.shown === null
      ? this.history[this.history.length - 1]
      : this.proofTable(this.shown);
  }

  /** @param {number} moves */
  proofTable(moves) {
    return this.proof.slice(0, moves).reduce(afterMove, this.deal.table);
  }

  /** Puts back any held cards, and says why. @param {string} message */
  say(message, isWarning = false) {
    this.held = null;
    this.message = message;
    this.isWarning = isWarning;
  }

  /** @param {string} place @param {number} count the cards from the one tapped to the top */
  tap(place, count) {
    if (this.shown !== null) this.say("Close the solution to go on playing.", true);
    else if (this.held?.from === place) this.putBack();
    else if (this.held) this.move({ ...this.held, to: place });
    else this.pickUp(place, count);
  }

  /** @param {string} from @param {number} count */
  pickUp(from, count) {
    const fault = liftFault(this.game, this.table, from, count);
    if (fault) return this.say(faultSentence(fault, this.game, this.table, { count }), true);
    this.say(`Holding ${runName(this.table, from, count)}.`);
    this.held = { from, count };
  }

  putBack() {
    if (this.held) this.say("Put back.");
  }

  /** @param {import("./rules.js").Move} move */
  move(move) {
    const before = this.table;
    const fault = moveFault(this.game, before, move);
    if (fault) return this.say(faultSentence(fault, this.game, before, move), true);
    this.history.push(afterAutoplay(this.game, afterMove(before, move)));
    this.say(moveSentence(before, move));
    this.noticeEnd();
  }

  noticeEnd() {
    if (isWon(this.table)) this.say("Every card is home.");
    else if (!hasMove(this.game, this.table))
      this.say("No legal move is left. Undo, or restart.", true);
  }

  undo() {
    if (this.history.length === 1 || this.shown !== null) return;
    this.history.pop();
    this.say("Took back the last move.");
  }

  restart() {
    this.history.length = 1;
    this.say("Back at the start.");
  }

  /** @param {number} moves */
  show(moves) {
    this.shown = Math.max(0, Math.min(moves, this.proof.length));
    const last = this.proof[this.shown - 1];
    this.say(
      last
        ? moveSentence(this.proofTable(this.shown - 1), last)
        : "A solution from the start. Your game is kept.",
    );
  }

  closeSolution() {
    this.shown = null;
    this.say("Back to your game.");
    this.noticeEnd();
  }
}
