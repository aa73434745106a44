// All that a player has done with one deal, so that each step can be undone, even after a reload.
import { afterDeal, afterMove, isWon, moveFault, readMove, tidied, writeMove } from "./rules.js";
import { RESTART, loadGame, loadListedGame, saveGame, storageKey } from "./saved.js";
import { tableKey } from "./table.js";

/** @import { Rules } from "./rules.js" */
/** @import { SavedGame } from "./saved.js" */
/** @import { Move, Outcome, Table } from "./table.js" */
/**
 * A step with no move is a start. From the last of those, `moves` counts the player's moves, and
 * `tidyMoves` those that the page made.
 * @typedef {Outcome & { move: Move | null, word: string, moves: number, tidyMoves: number }} Step
 */

/** @param {SavedGame} game */
function progressIn({ hasWon, done, undone }) {
  if (hasWon) return "won";
  return done.length + undone.length > 0 ? "started" : "new";
}

/** How far a deal has been played, which seldom needs a replay. @param {Rules} rules @param {Table} dealt */
export const progressOf = (rules, dealt) =>
  progressIn(loadGame(storageKey(rules.game, dealt)) ?? new Trail(rules, dealt).toSave);

export class Trail {
  /** @param {Rules} rules @param {Table} dealt */
  constructor(rules, dealt) {
    this.rules = rules;
    this.key = storageKey(rules.game, dealt);
    /** @type {Step[]} */
    this.steps = [
      { ...afterDeal(rules, dealt), move: null, word: RESTART, moves: 0, tidyMoves: 0 },
    ];
    /** @type {string[][]} */
    this.undone = [];
    this.hasWon = false;
    /** @type {string | undefined} */
    this.lost = undefined;
    /** What the storage held when it was last read or written. */
    this.stored = "null";
    this.isSaved = true;
    const listed = loadListedGame(this.key);
    if (!this.catchUp() && listed) this.takeUp(listed);
  }

  get last() {
    return this.steps[this.steps.length - 1];
  }

  /** @returns {SavedGame} */
  get toSave() {
    const { steps, undone, hasWon, lost } = this;
    return { done: steps.slice(1).map(({ word }) => word), undone, hasWon, lost };
  }

  get progress() {
    return progressIn(this.toSave);
  }

  /** Whether play has gone through a position that the engine refuted. */
  get isLost() {
    const line = this.lost ? this.steps.slice(-1 - this.last.moves) : [];
    return line.some(({ table }) => tableKey(table) === this.lost);
  }

  markLost() {
    if (!this.isLost) this.lost = tableKey(this.last.table);
    this.save();
  }

  get isStale() {
    return !["null", this.stored].includes(JSON.stringify(loadGame(this.key)));
  }

  /** Takes up what another tab has saved, and says whether there was any. */
  catchUp() {
    const saved = this.isStale && loadGame(this.key);
    if (!saved) return false;
    this.stored = JSON.stringify(saved);
    this.takeUp(saved);
    return true;
  }

  /** @param {SavedGame} saved */
  takeUp({ done, undone, hasWon = false, lost }) {
    this.steps = this.steps.slice(0, 1);
    Object.assign(this, { undone, lost, hasWon: hasWon || this.hasWon });
    this.replay(done);
  }

  /** @param {string[]} words */
  replay(words) {
    const { rules, steps } = this;
    for (const word of words) {
      const move = word === RESTART ? null : readMove(rules, this.last.table, word);
      if (move && moveFault(rules, this.last.table, move)) break;
      steps.push(move ? this.stepOf(move) : steps[0]);
      this.hasWon ||= isWon(rules, this.last.table);
    }
  }

  /** @param {Move} move @returns {Step} */
  stepOf(move) {
    const { rules, last } = this;
    const played = afterMove(rules, last.table, move);
    const outcome = tidied(rules, played);
    const tidyMoves = last.tidyMoves + outcome.sent.length - played.sent.length;
    const word = writeMove(rules, last.table, move);
    return { ...outcome, move, word, moves: last.moves + 1, tidyMoves };
  }

  /** @param {Move | null} move a legal one, or null to restart */
  play(move) {
    this.undone = [];
    this.replay([move ? writeMove(this.rules, this.last.table, move) : RESTART]);
  }

  /** Undo takes back a restart, but a run of them stops there. */
  get canUndo() {
    return this.last.moves > 0 || (this.steps.length > 1 && this.undone.length === 0);
  }

  /** One Redo brings back all of these steps. */
  undo(count = 1) {
    const dropped = this.steps.splice(-count);
    this.undone.push(dropped.map(({ word }) => word));
    return dropped[0];
  }

  /** How many steps it brings back. */
  redo() {
    const words = this.undone.pop() ?? [];
    this.replay(words);
    return words.length;
  }

  save() {
    this.isSaved = saveGame(this.key, this.toSave);
    this.stored = JSON.stringify(loadGame(this.key));
  }
}
