// checkRules. It runs in a project that has the package installed, beside the example's game.mjs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { load } from "dealvet";
import { checkRules } from "dealvet/check";

const engine = await load();
const rules = (flags) => JSON.parse(execFileSync("dealvet", ["game", ...flags.split(" ")]));
const klondike = rules("klondike --draw 3 --take-back");

let copies = 0;
function exampleWith(before = "", after = "") {
  const source = readFileSync("game.mjs", "utf8");
  assert.ok(source.includes(before), before);
  writeFileSync(`changed-${++copies}.mjs`, source.replace(before, after));
  return import(`./changed-${copies}.mjs`);
}

test("the example plays by dealvet's rules", async () => {
  const { wins, moves } = await checkRules({ game: klondike, ...(await exampleWith()) });
  assert.equal(wins, 10);
  assert.ok(moves > 520);
});

const CHANGES = {
  "draws two": ["DRAW = 3", "DRAW = 2", /"from":"s".*differ in "waste"/],
  "turns a packet whole": ["splice(0, DRAW)", "splice(0, DRAW).reverse()", /differ in "waste"/],
  "turns the waste back the other way": ["waste.splice(0)", "waste.splice(0).reverse()", /"stock"/],
  "takes no card back": [", h: foundations", "", /"from":"h".*forbid/],
  "moves no part of a run": [
    "cards.slice(hidden[index])",
    "[cards[hidden[index]], cards.at(-1)].filter(Boolean)",
    /forbid/,
  ],
  "turns no card up": ["hidden[index]--", "{}", /at move/],
  "lets any card start a column": ['card[0] === "K"', "true", /your game then allows/],
  "ends early": ["length === 4", "length === 3", /only your game calls this a win/],
};
for (const [name, [before, after, reason]] of Object.entries(CHANGES)) {
  test(`a game that ${name} fails`, async () => {
    await assert.rejects(
      checkRules({ game: klondike, ...(await exampleWith(before, after)) }),
      reason,
    );
  });
}

/** The engine, standing in for somebody's game. */
function playedBy(game) {
  return {
    deal: async (seed) => engine.deal({ game, seed }),
    play: async (board, move) => engine.play({ game, board, move }).board,
    isWon: async (board) => engine.hint({ game, board, budget: 1 }).move === null,
  };
}

// The rules of a list, and those of a game in which some of its wins would fail.
const STRICTER = [
  ["klondike --draw 1", "klondike --draw 1 --passes 10"],
  ["klondike --draw 3 --passes 3", "klondike --draw 3 --passes 2"],
  ["freecell --take-back", "freecell"],
  ["freecell --runs free", "freecell --runs doubling"],
  ["bakers", "bakers --empty king"],
  ["golf --ranks plain", "golf --ranks dead-king"],
  ["tripeaks", "tripeaks --ranks plain"],
  ["pyramid --passes 3 --win pyramid", "pyramid --passes 3 --win all"],
  ["pyramid --passes 3 --win pyramid", "pyramid --passes 2 --win pyramid"],
  ["pyramid --passes 3 --win pyramid", "pyramid --passes 3 --win pyramid --stock hidden"],
  ["pyramid --passes 3 --win pyramid --covering-pair", "pyramid --passes 3 --win pyramid"],
];
for (const [listed, played] of STRICTER) {
  test(`${listed} passes in its own game, and fails in ${played}`, async () => {
    const game = rules(listed);
    assert.equal((await checkRules({ game, ...playedBy(game), wins: 2 })).wins, 2);
    await assert.rejects(
      checkRules({ game, ...playedBy(rules(played)) }),
      /^Error: seed \d+, at move/,
    );
  });
}

test("a Spider that deals from the wrong end of its stock fails", async () => {
  const game = rules("spider --suits 2");
  const own = playedBy(game);
  assert.equal((await checkRules({ game, ...own, wins: 1 })).wins, 1);
  const play = (board, move) =>
    move.from === "s"
      ? own.play({ ...board, stock: board.stock.toReversed() }, "s")
      : own.play(board, move);
  await assert.rejects(checkRules({ game, ...own, play }), /"from":"s".*differ in "columns"/);
});

test("a check that replays nothing fails, and so does a bad deal", async () => {
  const own = { game: "freecell", ...playedBy("freecell") };
  const deal = (seed) => engine.deal({ seed, dealer: "microsoft" });
  await assert.rejects(checkRules({ ...own, deal, seeds: [11982] }), /none of the seeds was won/);
  await assert.rejects(checkRules({ ...own, game: undefined }), /needs "game"/);
  await assert.rejects(checkRules({ ...own, deal: () => ({ columns: [] }) }), /as it is dealt/);
  await assert.rejects(checkRules({ ...own, play() {} }), /play returned nothing/);
});
