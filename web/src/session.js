// One deal being played, or its solution being shown.
import { WinningLine, fittedMove, isStuck, playedOut } from "./lookahead.js";
import { isWon, legalMoves, liftFault, moveFault, placesOf, runLength, tableOf } from "./rules.js";
import { HOME, STOCK, SUITS, TURN, WASTE, targetAt, topCard } from "./table.js";
import { Trail } from "./trail.js";
import { cardsSentence, counted, hintSentence, moveSentence } from "./words.js";
import { runName, undoSentence } from "./words.js";

/** @import { Rules } from "./rules.js" */
/** @import { Move, Table } from "./table.js" */
/** @typedef {{ id: string, board: Partial<Table>, proof?: string | null, tier?: string }} Deal */

export const LOST = "This position can no longer be won.";
const NOT_SAVED = "Your moves are not being saved: this browser’s storage is full, or turned off.";

export class Session {
  /** @param {Rules} rules @param {Deal} deal */
  constructor(rules, deal) {
    this.rules = rules;
    this.id = deal.id;
    this.trail = new Trail(rules, tableOf(rules, deal.board));
    /** Of cards held by a key, as many move as can. @type {{ from: string, count: number, byKey: boolean } | null} */
    this.held = null;
    /** @type {Move | null} */
    this.hint = null;
    /** Hints come from this for as long as the player follows it. @type {WinningLine | null} */
    this.line = null;
    /** Whether the table is known to be past winning. */
    this.isLost = false;
    /** Whether only the engine could tell if any move leads anywhere. */
    this.mayBeStuck = false;
    /** A short solution, whose length is par. @type {ReturnType<typeof playedOut> | null} */
    this.proof = null;
    /** How much of the proof is played, while it is being shown. @type {number | null} */
    this.shown = null;
    this.message = "";
    this.isWarning = false;
    if (typeof deal.proof === "string") this.takeProof(deal.proof);
  }

  /** @returns {Table} */
  get table() {
    return this.shown === null ? this.trail.last.table : this.proofTable(this.shown);
  }

  /** @param {string} notation */
  takeProof(notation) {
    const [words, start] = [notation.split(" ").filter(Boolean), this.proofTable(0)];
    this.proof = playedOut(this.rules, start, words);
    this.line ??= new WinningLine(this.rules, start, words);
  }

  /** @param {number} moves */
  proofTable(moves) {
    return (this.proof?.[moves - 1] ?? this.trail.steps[0]).table;
  }

  /** Puts back any held cards, and says why. @param {string} message */
  say(message, isWarning = false) {
    this.held = null;
    this.message = message;
    this.isWarning = isWarning;
  }

  /** Says how the table came to be as it is, and whether that ends the game. @param {string} message */
  arrive(message) {
    this.shown = this.hint = null;
    const isOutOfMoves = isStuck(this.rules, this.table);
    this.mayBeStuck = isOutOfMoves === null;
    this.isLost = this.trail.isLost;
    if (isOutOfMoves) this.sayStuck(message);
    else if (this.isLost) this.say(`${LOST} ${message}`, true);
    else this.say(isWon(this.rules, this.table) ? `${message} You won.` : message);
  }

  /** The bad news comes first, since a small screen may not show all. @param {string} message */
  sayStuck(message) {
    const hasMove = !legalMoves(this.rules, this.table).next().done;
    this.isLost = true;
    this.say(`No moves left${hasMove ? " that lead anywhere" : ""}. ${message}`, true);
  }

  welcome() {
    const { moves, sent } = this.trail.last;
    const advice = this.rules.welcome + cardsSentence(sent, "went home");
    this.arrive(moves ? "Your game is as you left it." : advice);
  }

  /** @param {string} place @param {number} count the cards from the one tapped to the top */
  tap(place, count, byKey = false) {
    const { rules, table, held } = this;
    const only = topCard(table, place) && rules.onlyTarget?.(table, place);
    // Where nothing can be put on the waste, a tap there is for its card.
    const isSource = place === WASTE && !rules.removesCards;
    if (this.shown !== null) this.say("Close the solution to go on playing.", true);
    else if (place === STOCK) this.make(TURN);
    else if (only) this.make({ from: place, to: only, count });
    else if (held?.from === place) this.putBack();
    else if (held && !isSource) this.drop(held, targetAt(place));
    else this.pickUp(place, isSource ? 1 : count, byKey);
  }

  /** The places that a key could mean. A hint settles which. @param {string} key in lower case */
  placesFor(key) {
    const { rules, table, held, hint } = this;
    const own = placesOf(rules).some((place) => targetAt(place) === key) ? [key] : [];
    const places = [...own, ...(rules.placesFor?.(table, key) ?? [])];
    const hinted = places.filter((place) => place === (held ? hint?.to : hint?.from));
    return hinted.length ? hinted : places;
  }

  /** A column's key holds its whole run or the hinted cards, and then one card fewer each time. @param {string} place */
  press(place) {
    const { rules, table, held, hint } = this;
    const count = hint?.from === place ? hint.count : runLength(rules, table, place) || 1;
    if (place === HOME) this.pressHome();
    else if (held?.from === place && held.count > 1) this.pickUp(place, held.count - 1, true);
    else this.tap(place, count, true);
  }

  /** With no card to send home, the key holds each foundation's card in turn. */
  pressHome() {
    const turn = SUITS.indexOf(this.held?.from ?? "");
    const next = SUITS.slice(turn + 1).find((suit) => topCard(this.table, suit));
    const hinted = SUITS.find((suit) => suit === this.hint?.from);
    if (turn < 0) this.tap(hinted ?? next ?? SUITS[0], 1);
    else if (next) this.pickUp(next, 1, true);
    else this.putBack();
  }

  /** @param {string} from @param {number} count @param {boolean} byKey */
  pickUp(from, count, byKey) {
    const fault = liftFault(this.rules, this.table, from, count);
    if (fault) return this.say(fault, true);
    this.say(`Holding ${runName(this.table, from, count)}.`);
    this.held = { from, count, byKey };
  }

  putBack() {
    if (this.held) this.say("Put back.");
  }

  /**
   * Ends a drag on the first place that takes the cards, or that they came from.
   * @param {string} from @param {number} count @param {string[]} places under them, the most covered first
   */
  release(from, count, places) {
    const { rules, table } = this;
    if (this.shown !== null || liftFault(rules, table, from, count)) {
      this.held = null;
      return this.tap(from, count);
    }
    const moves = places
      .filter((place) => place !== from || place === places[0])
      .map((place) => ({ from, to: place === from ? from : targetAt(place), count }));
    const move = moves.find((it) => it.to === from || !moveFault(rules, table, it)) ?? moves[0];
    if (move && move.to !== from) this.make(move);
    else this.say("Put back.");
  }

  /** @param {NonNullable<Session["held"]>} held @param {string} to */
  drop({ from, count, byKey }, to) {
    const move = { from, to, count };
    this.make(byKey ? fittedMove(this.rules, this.table, move) : move);
  }

  /** @param {Move} move */
  make(move) {
    const { rules, table, trail } = this;
    const fault = isWon(rules, table) ? "This game is won." : moveFault(rules, table, move);
    if (fault) return this.say(fault, true);
    trail.play(move);
    this.record(moveSentence(rules, table, move, trail.last));
  }

  /** @param {string} message */
  record(message) {
    const wasSaved = this.trail.isSaved;
    this.trail.save();
    this.arrive(message);
    if (wasSaved && !this.trail.isSaved) this.say(`${NOT_SAVED} ${this.message}`, true);
  }

  undo() {
    if (this.shown !== null || !this.trail.canUndo) return;
    const { move, sent } = this.trail.undo();
    this.record(move ? undoSentence(this.rules, this.table, move, sent) : "Undid the restart.");
  }

  redo() {
    const { rules, table, trail } = this;
    const count = this.shown === null ? trail.redo() : 0;
    const { move } = trail.last;
    if (count > 1) this.record(`Made ${counted(count, "move")} again.`);
    else if (count) this.record(move ? moveSentence(rules, table, move, trail.last) : "Restarted.");
  }

  restart() {
    this.trail.play(null);
    this.record("Back at the start. Undo returns to where you were.");
  }

  /** Gives a hint if the player is on the line, and says whether they are. */
  hintFromLine() {
    const steps = this.line?.stepsFrom(this.table) ?? [];
    if (steps.length === 0) return false;
    this.hint = steps[0].move;
    this.say(hintSentence(this.rules, steps));
    return true;
  }

  /** @param {number} moves */
  show(moves) {
    if (!this.proof) return;
    this.hint = null;
    this.shown = Math.max(0, Math.min(moves, this.proof.length));
    if (this.shown === 0) return this.say("A solution from the start. Your game is kept.");
    const [before, last] = [this.proofTable(this.shown - 1), this.proof[this.shown - 1]];
    const end = isWon(this.rules, last.table) ? " That wins the game." : "";
    this.say(moveSentence(this.rules, before, last.move, last) + end);
  }

  closeSolution() {
    this.arrive("Back to your game.");
  }
}
