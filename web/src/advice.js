// Questions for the engine. Each gives what to do with its answer, which may no longer be wanted.
import { WinningLine } from "./lookahead.js";
import { LOST } from "./session.js";
import { counted } from "./words.js";

/** @import { Engine } from "./engine.js" */
/** @import { Session } from "./session.js" */
/** @typedef {(engine: Engine, session: Session, isWanted: () => boolean) => Promise<() => void>} Advice */

/** @type {Advice} */
export async function giveHint(engine, session) {
  const { rules, table } = session;
  const { verdict, words } = await engine.hint(table);
  return () => {
    if (words.length > 0) session.line = new WinningLine(rules, table, words);
    if (session.hintFromLine()) return;
    if (verdict !== "unwinnable" && !session.isLost)
      return session.say("Not sure: the search ran out before it settled this position.");
    session.isLost = true;
    session.trail.markLost();
    session.say(LOST, true);
  };
}

/** Undoes a lost game as far as its last winnable position. The deal itself is one. @type {Advice} */
export async function rewind(engine, session, isWanted) {
  const { steps, last } = session.trail;
  let [back, isSure] = [1, true];
  for (; back < last.moves && isWanted(); back++) {
    const { table } = steps[steps.length - 1 - back];
    if (session.line && session.line.reach(table) >= 0) break;
    const { verdict } = await engine.hint(table);
    if (verdict === "winnable") break;
    isSure &&= verdict === "unwinnable";
  }
  return () => {
    session.trail.undo(back);
    const which = isSure
      ? "the last position that can be won."
      : "a position that can be won. Not sure about some later ones.";
    session.record(`Went back ${counted(back, "move")}, to ${which} Redo takes that back.`);
  };
}

/** @type {Advice} */
export async function findSolution(engine, session) {
  const moves = await engine.solution(session.proofTable(0));
  return () => {
    if (moves === undefined)
      return session.say("This deal can be won, but the search here ran out first.");
    session.takeProof(moves);
    session.show(0);
  };
}

/** Par, for a deal that came with no solution. @type {Advice} */
export async function findPar(engine, session) {
  const moves = await engine.solution(session.proofTable(0));
  return () => moves === undefined || session.takeProof(moves);
}

/** @type {Advice} */
export async function checkStuck(engine, session) {
  const isStuck = await engine.isStuck(session.table);
  return () => {
    session.mayBeStuck = false;
    if (isStuck) session.sayStuck("Undo, or restart.");
  };
}
