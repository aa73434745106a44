// Replays wins in a game's own code. packaging/python/dealvet/_check.py does the same for Python.

import { load } from "dealvet";

/** @import { AnyBoard, Board, Engine, Move, Options } from "dealvet" */

/** A deal that is hard to win shows no more of the rules than an easy one. */
const BUDGET = 50_000;
/** Where passes have no limit, this many are taken to show that the game has none either. */
const MOST_PASSES = 12;

/** @type {typeof import("./check.mjs").checkRules} */
export async function checkRules(own) {
  const { game, wins = 10, seeds = Array.from({ length: 1000 }, (_, index) => index + 1) } = own;
  if (!game) throw new Error('checkRules needs "game": the rules that your list was made under');
  const [engine, used, checked] = [await load(), new Set(), { wins: 0, moves: 0 }];

  for (const seed of seeds) {
    let moment = "as it is dealt";
    try {
      let table = await own.deal(/** @type {any} */ (seed));
      const win = winWithNewMoves(engine, game, engine.deal({ game, board: table }), used);
      for (const [index, { move, board }] of win.entries()) {
        moment = `at move ${index + 1}, ${JSON.stringify(move)}`;
        table = await own.play(table, move);
        compare(engine, game, table, board);
        const isWon = index === win.length - 1;
        if (own.isWon && Boolean(await own.isWon(table)) !== isWon) {
          throw new Error(`only ${isWon ? "dealvet" : "your game"} calls this a win`);
        }
        for (const other of (await own.moves?.(table)) ?? []) {
          const { error } = engine.call({ op: "play", game, board, move: other });
          if (error) throw new Error(`your game then allows ${JSON.stringify(other)}; ${error}`);
        }
      }
      checked.moves += win.length;
      if (win.length && ++checked.wins === wins) break;
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : cause;
      throw new Error(`seed ${seed}, ${moment}: ${reason}`, { cause });
    }
  }
  if (!checked.wins) throw new Error("none of the seeds was won, so no rule was checked");
  return checked;
}

/**
 * A win that goes out of its way to make each kind of move that is not yet `used`, since the
 * shortest one would seldom take a card back. It is empty if none is found.
 * @param {Engine} engine @param {Options["game"]} game @param {Board} board @param {Set<string>} used
 */
function winWithNewMoves(engine, game, board, used) {
  const hints = (/** @type {Board} */ board) => {
    const { verdict, move, line = [] } = engine.hint({ game, board, budget: BUDGET });
    return verdict === "winnable" ? (move ? [move, ...line] : []) : undefined;
  };
  const after = (/** @type {Move} */ move) => engine.play({ game, board, move }).board;
  const win = [];
  const [made, tried] = [new Set(), new Set(used)];

  let [ahead, passes] = [hints(board), 1];
  while (ahead?.length) {
    for (const move of engine.moves({ game, board }).moves) {
      const kind = kindOf(move, board, passes);
      if (tried.has(kind)) continue;
      tried.add(kind);
      const rest = hints(after(move));
      if (rest) ahead = [move, ...rest];
      if (rest) break;
    }
    const [move, ...rest] = /** @type {Move[]} */ (ahead);
    made.add(kindOf(move, board, passes));
    if (move.to === "s" && passes < MOST_PASSES) passes++;
    board = after(move);
    win.push({ move, board });
    ahead = rest.length ? rest : hints(board);
  }
  if (!ahead) return [];
  for (const kind of made) used.add(kind);
  return win;
}

/**
 * All that a rule might ask about a move.
 * @param {Move} move @param {Board} board @param {number} passes
 */
function kindOf({ card, from, to, count }, { columns, stock, waste }, passes) {
  const piles = (from + to).replace(/\d/g, "1").replace(/[a-gi]/g, "a");
  if (["sw", "ws", "st"].includes(piles)) return `${piles} ${passes} ${stock?.length}`;
  const under = (to === "w" ? waste : columns?.["1234567890".indexOf(to)])?.at(-1);
  const edge = (/** @type {string} */ card) => ("AK".includes(card[0]) ? card[0] : "");
  const onto = under ? `${edge(under)} ${under[1] === card[1]}` : "nothing";
  return `${piles} ${count} ${edge(card)} ${onto}`;
}

/**
 * The engine spells the game's table as it spells its own. A game need not count its passes.
 * @param {Engine} engine @param {Options["game"]} game @param {AnyBoard} table @param {Board} board
 */
function compare(engine, game, table, board) {
  if (!table) throw new Error("play returned nothing; return the table");
  const theirs = engine.deal({ game, board: { ...table, pass: board.pass } });
  for (const pile of ["columns", "rows", "cells", "foundations", "waste", "stock", "hidden"]) {
    const [yours, ours] = [theirs, board].map((it) => JSON.stringify(Reflect.get(it, pile) ?? []));
    if (yours === ours) continue;
    throw new Error(`the tables differ in "${pile}"\n  your game: ${yours}\n  dealvet:   ${ours}`);
  }
}
