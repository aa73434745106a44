// From nothing to a game won on hints. It runs in a project that has the package installed.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { load } from "dealvet";

const engine = await load();
const dealvet = (words) => execFileSync("dealvet", words.split(" "), { stdio: "pipe" });

/** Each game, and the piles that a win leaves empty. */
const GAMES = {
  freecell: ({ columns, cells }) => [columns, cells],
  "klondike --draw 1": ({ columns, stock, waste }) => [columns, stock, waste],
  "spider --suits 2": ({ columns, stock }) => [columns, stock],
  "pyramid --passes 3 --win pyramid": ({ rows }) => rows,
  tripeaks: ({ rows }) => rows,
  "golf --ranks plain": ({ columns }) => columns,
};

for (const [flags, pilesToClear] of Object.entries(GAMES)) {
  test(`${flags} goes from a calendar to a module, and hints win its days`, async () => {
    const [name] = flags.split(" ");
    const week = "easy,medium,hard,easy,easy,easy,easy";
    dealvet(
      `calendar --game ${flags} --from 2027-01-04 --days 3 --week ${week} --out ${name}.json`,
    );
    dealvet(`export ${name}.json --out ${name}.mjs`);
    const { days, deal, rules: game, seedFor } = await import(`./${name}.mjs`);
    const cardsLeft = (board) => pilesToClear(board).flat(2).filter(Boolean).length;

    assert.equal(Object.keys(days).length, 3);
    for (const date of Object.keys(days)) {
      let board = deal(seedFor(date));
      assert.ok(cardsLeft(board) >= 28);
      for (let count = 0; cardsLeft(board); count++) {
        assert.ok(count < 1000, "the hints go in circles");
        board = engine.play({ game, board, move: engine.hint({ game, board }).move }).board;
      }
      assert.equal(engine.hint({ game, board }).move, null);
    }
  });
}
