// Exported solutions, played in a small game that sends safe cards home and shares no code with us.
import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, dealvet } from "./dealvet.js";

const rank = (card) => "A23456789TJQK".indexOf(card[0]) + 1;
const isRed = (suit) => "DH".includes(suit);
const COLUMNS = "1234567890";
const CELLS = "abcdefgi";

/** Whether each foundation of one colour is within `ranks` of the card. */
const within = (home, card, ranks, red) =>
  [..."CDHS"].every((suit) => isRed(suit) !== red || home[suit] + ranks >= rank(card));

/** Which of the cards that can go home do so unasked. */
const AUTOPLAY = {
  microsoft: (home, card) => rank(card) <= 2 || within(home, card, 1, !isRed(card[1])),
  kpat: (home, card) =>
    AUTOPLAY.microsoft(home, card) ||
    (within(home, card, 2, !isRed(card[1])) && within(home, card, 3, isRed(card[1]))),
  every: () => true,
};
const BUILD = {
  colours: (card, base) => isRed(card[1]) !== isRed(base[1]),
  suit: (card, base) => card[1] === base[1],
};

/** Plays a deal's solution to a win, and gives how many of its moves were skipped. */
function play({ columns, cells, solution }, cellCount, { builds, goesHome, kingsOnly, freeRuns }) {
  const piles = new Map(columns.map((cards, i) => [COLUMNS[i], [...cards]]));
  for (let i = 0; i < cellCount; i++) piles.set(CELLS[i], cells.slice(i, i + 1));
  const home = { C: 0, D: 0, H: 0, S: 0 };
  const isNext = (card) => card !== undefined && home[card[1]] + 1 === rank(card);
  const fits = (card, base) => rank(card) + 1 === rank(base) && builds(card, base);
  const spare = (names, to) => [...names].filter((it) => it !== to && piles.get(it)?.length === 0);
  const longestRun = (to) =>
    freeRuns ? 13 : (spare(CELLS).length + 1) << (kingsOnly ? 0 : spare(COLUMNS, to).length);
  const autoplay = () => {
    const pile = [...piles.values()].find((it) => isNext(it.at(-1)) && goesHome(home, it.at(-1)));
    if (!pile) return;
    home[pile.pop()[1]]++;
    autoplay();
  };

  let skipped = 0;
  autoplay();
  for (const { card, from, to, count = 1 } of solution) {
    if (rank(card) <= home[card[1]]) {
      skipped++;
      continue;
    }
    const [source, target] = [piles.get(from), piles.get(to)];
    assert.ok(source.includes(card), `${card} is not at ${from}`);
    const longest = COLUMNS.includes(to) ? longestRun(to) : 1;
    const run = source.splice(source.indexOf(card));
    assert.ok(run.length <= Math.min(count, longest), `too many cards lie on ${card}`);
    assert.ok(run.slice(1).every((above, i) => fits(above, run[i])));
    if (to === "h") assert.equal(++home[card[1]], rank(card));
    else if (CELLS.includes(to)) assert.deepEqual(target, []);
    else if (target.length > 0) assert.ok(fits(card, target.at(-1)));
    else assert.ok(!kingsOnly || rank(card) === 13);
    target?.push(...run);
    autoplay();
  }
  assert.deepEqual(home, { C: 13, D: 13, H: 13, S: 13 });
  return skipped;
}

const inSuit = { builds: BUILD.suit, goesHome: AUTOPLAY.every, kingsOnly: true };
for (const [flags, rules] of [
  ["--game freecell", { builds: BUILD.colours, goesHome: AUTOPLAY.microsoft }],
  ["--game freecell --short", { builds: BUILD.colours, goesHome: AUTOPLAY.kpat }],
  ["--game kpat-eight-off", inSuit],
  ["--game relaxed-seahaven", { ...inSuit, freeRuns: true }],
]) {
  test(`solutions of ${flags} win, with the cards that are home skipped`, () => {
    dealvet(`vet ${flags} --seeds 1-60 --details proofs.jsonl`);
    const { deals, cells } = answer("export winnable.json --proofs proofs.jsonl");
    assert.ok(deals.length > 40);
    for (const deal of deals) assert.ok(play(deal, cells, rules) > 0);
  });
}

test("solutions found under eager autoplay need no skipping", () => {
  dealvet("vet --autoplay eager --seeds 1-20 --details proofs.jsonl");
  const { deals, cells } = answer("export winnable.json --proofs proofs.jsonl");
  assert.ok(deals.length > 10);
  const rules = { builds: BUILD.colours, goesHome: AUTOPLAY.every };
  for (const deal of deals) assert.equal(play(deal, cells, rules), 0);
});

/** Plays a Klondike solution to a win, with no move skipped. */
function playKlondike({ columns, stock, solution }, goesHome) {
  const piles = new Map(columns.map((cards, i) => [COLUMNS[i], [...cards]])).set("w", []);
  const [waste, left] = [piles.get("w"), [...stock]];
  const home = { C: 0, D: 0, H: 0, S: 0 };
  const isNext = (card) => card !== undefined && home[card[1]] + 1 === rank(card);
  const autoplay = () => {
    const pile = [...piles.values()].find((it) => isNext(it.at(-1)) && goesHome(home, it.at(-1)));
    if (!pile) return;
    home[pile.pop()[1]]++;
    autoplay();
  };
  autoplay();
  for (const { card, from, to, count = 1 } of solution) {
    if (from === "s") waste.push(...left.splice(0, 3));
    else if (to === "s") assert.deepEqual(left.splice(0, left.length, ...waste.splice(0)), []);
    else {
      const [run, base] = [piles.get(from).splice(-count), piles.get(to)?.at(-1)];
      assert.equal(run[0], card);
      if (to === "h") assert.equal(++home[card[1]], rank(card));
      else if (base) assert.ok(rank(card) + 1 === rank(base) && BUILD.colours(card, base));
      else assert.equal(rank(card), 13);
      piles.get(to)?.push(...run);
    }
    autoplay();
  }
  assert.deepEqual(home, { C: 13, D: 13, H: 13, S: 13 });
}

for (const [rule, goesHome] of [
  ["opposite-colour", AUTOPLAY.microsoft],
  ["wide", AUTOPLAY.kpat],
]) {
  test(`draw-3 Klondike solutions win as they are, if vetted with --autoplay ${rule}`, () => {
    dealvet(`vet --game klondike --draw 3 --autoplay ${rule} --seeds 1-40 --details proofs.jsonl`);
    const { deals } = answer("export winnable.json --proofs proofs.jsonl");
    assert.ok(deals.length > 20);
    for (const deal of deals) playKlondike(deal, goesHome);
  });
}
