// Playing a deal, under each rule.
import assert from "node:assert/strict";
import { test } from "node:test";
import { dealvet } from "../dealvet.js";
import { KINGS_ON_JACKS, board, cards, message, open, openBoards } from "./browser.js";
import { press, tapCard, tapPlace, typeMoves } from "./browser.js";

const RUNS = board("TC KC QH JS / TD KD QS JH / TH KH QC / TS KS QD / JC / JD", "9C 9D 9H 9S");

test("a deal is won by taps alone, and undone to the start", async (context) => {
  const page = await open(context, "--dealer microsoft --seeds 2");
  const start = await cards(page);
  const sentences = dealvet("solve 2 --dealer microsoft --short --format words");
  const moves = dealvet("solve 2 --dealer microsoft --short")
    .split(/\n(.*)/s)[1]
    .trim()
    .split(/\s+/);
  const taps = [...sentences.matchAll(/Move (\w\w)/g)].map(([, card], i) => [card, moves[i][1]]);
  await page.evaluate((taps) => {
    for (const [name, to] of taps) {
      const card = document.querySelector(`.pile:not(.foundation) [data-card="${name}"]`);
      // The page may have sent it home already.
      if (!card) continue;
      card.click();
      document.querySelector(`[data-place="${to === "h" ? "C" : to}"]`).click();
    }
  }, taps);
  assert.ok(await page.isVisible("#win"));
  const played = parseInt(await page.textContent("#move-count"));
  const [, all, helped] = (await page.innerText("#win")).match(
    /in (\d+) moves, with the (\d+) that/,
  );
  assert.equal(all - helped, played);
  await page.$eval(
    "#undo",
    (undo, times) => {
      while (times--) undo.click();
    },
    played,
  );
  assert.deepEqual(
    [await cards(page), await page.isDisabled("#undo"), played > 15],
    [start, true, true],
  );
});

for (const game of [
  "relaxed-seahaven --autoplay wide",
  "beleaguered-castle --autoplay eager",
  "freecell --take-back --autoplay opposite-colour",
]) {
  test(`${game} is won by typing its solution`, async (context) => {
    const page = await open(context, `--game ${game} --want 1`);
    const { deals } = JSON.parse(await page.textContent("#data"));
    await typeMoves(page, deals[0].proof);
    const par = deals[0].proof.split(" ").length;
    assert.equal(await page.innerText("#win-count"), `in ${par} moves. Par is ${par}.`);
  });
}

test("a run is refused for its order or for room, and can be put back", async (context) => {
  const page = await openBoards(context, "--cells 0", [RUNS]);
  await tapCard(page, "TC");
  assert.match(await message(page), /not a sequence/);
  await tapCard(page, "KC");
  assert.equal(await page.locator(".held").count(), 3);
  await tapPlace(page, "1");
  assert.equal(await page.locator(".held").count(), 0);
  await tapCard(page, "KC");
  await tapPlace(page, "7");
  assert.match(await message(page), /no room to move 3 cards: only 2/);
  await tapCard(page, "QH");
  await tapPlace(page, "7");
  await tapCard(page, "KD");
  await tapPlace(page, "8");
  assert.match(await message(page), /no room/);
});

test("the number keys move a run", async (context) => {
  const page = await openBoards(context, "", [RUNS]);
  const after = async (keys, place) => {
    await page.keyboard.type(keys);
    const moved = (await cards(page))[place];
    await page.keyboard.type("u");
    return moved;
  };
  assert.equal(await after("17", "7"), "KC QH JS");
  assert.equal(await after("117", "7"), "QH JS");
  assert.equal(await after("1a", "a"), "JS");
  assert.equal(await after("14", "4"), "TS KS QD JS");
  assert.equal(await after("4a14", "4"), "TS KS QH JS");
});

test("the arrows and Enter play", async (context) => {
  const page = await openBoards(context, "", [KINGS_ON_JACKS]);
  await page.keyboard.type("1a");
  await page.getByRole("button", { name: "queen of clubs, column 5" }).focus();
  for (const key of ["Enter", ...Array(5).fill("ArrowLeft"), "Enter"])
    await page.keyboard.press(key);
  assert.equal((await cards(page)).C, "QC");
});

test("the status names what went home, and what an undo brought back", async (context) => {
  const page = await openBoards(context, "", [KINGS_ON_JACKS]);
  await page.keyboard.type("1a");
  const { a, C, D } = await cards(page);
  assert.deepEqual(
    [a, C, D, await message(page)],
    ["KC", "JC", "TD", "Moved the king of clubs to cell a. The jack of clubs went home."],
  );
  await press(page, "Undo");
  assert.equal(
    await message(page),
    "Undid the move of the king of clubs to cell a. The jack of clubs came back from home.",
  );
});

test("a card comes back from home only where the game lets it", async (context) => {
  const ending = board("QD KD / QH KH / QC KC / QS KS", "JC JD JH JS");
  const strict = await openBoards(context, "", [ending]);
  await tapCard(strict, "JH");
  assert.match(await message(strict), /No card comes back/);

  const page = await openBoards(context, "--take-back", [ending]);
  await tapCard(page, "JH");
  await tapPlace(page, "a");
  await typeMoves(page, "h5d");
  const { a, 5: column, H, D } = await cards(page);
  assert.deepEqual([a, column, H, D], ["JH", "JD", "TH", "TD"]);
  await page.keyboard.type("1b2c3d46");
  assert.ok(await page.isVisible("#win"));
});

test("with autoplay, the status names the card that was turned up", async (context) => {
  const flags = "--game klondike --draw 1 --dealer pysolfc --autoplay eager --seeds 1";
  const page = await open(context, flags);
  await page.keyboard.type("ss");
  assert.match(await message(page), /^Turned the stock\. The ace of clubs turned up\..* went home/);
});

test("a dead end is noticed", async (context) => {
  const page = await open(context, "--dealer microsoft --seeds 1 --cells 3");
  await page.keyboard.type("1a2b3c");
  assert.match(await message(page), /^No moves left\./);
});

test("so is a card that can only shuttle", async (context) => {
  const page = await open(context, "--seeds 55");
  await page.keyboard.type("5a6d3c4b7387");
  assert.equal(await page.textContent("#move-count"), "6 moves");
  assert.match(await message(page), /^No moves left that lead anywhere/);
  await page.keyboard.type("uuuu");
  assert.doesNotMatch(await message(page), /No moves/);
});

test("the solution steps both ways, and plays to the end", async (context) => {
  const page = await openBoards(context, "", [KINGS_ON_JACKS], { now: "2027" });
  const start = await cards(page);
  await press(page, "Show solution");
  await press(page, "Forward");
  assert.notDeepEqual(await cards(page), start);
  await press(page, "Back");
  assert.deepEqual(await cards(page), start);
  await press(page, "Play");
  await page.clock.runFor(20_000);
  const { C, D, H, S } = await cards(page);
  assert.deepEqual([C, D, H, S, await page.textContent("#run")], ["KC", "KD", "KH", "KS", "Play"]);
  await press(page, "Close");
  assert.deepEqual(await cards(page), start);
});
