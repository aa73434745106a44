// A deal of each family is played and won on a phone. These run in each browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINE, NO_ENGINE as skip } from "../dealvet.js";
import { ask, cards, dragBetween, message, open, press, shows, touch } from "./browser.js";

const GAMES = [
  "freecell",
  "klondike --draw 3 --passes 3",
  "golf --ranks wrap",
  "tripeaks",
  "pyramid --passes 3 --win all",
  "spider --suits 2",
];
const viewport = { width: 360, height: 640 };

/** Taps what each hint marks, at a point where a finger would reach it, until the game is won. */
const followHints = (page) =>
  page.evaluate(async () => {
    const find = (selector) => document.querySelector(selector);
    const tap = (element) => {
      document.getAnimations().forEach((slide) => slide.finish());
      const { x, y, width } = element.getBoundingClientRect();
      const reached = document.elementFromPoint(x + width / 2, y + 6)?.closest("button");
      if (reached !== element) throw new Error(`${element.outerHTML} is out of reach`);
      element.click();
    };
    scrollTo(0, 0);
    for (let moves = 0; moves < 600 && find("#win").hidden; moves++) {
      tap(find("#hint"));
      while (!find(".hinted")) {
        if (find("#message").textContent !== "Thinking…") return;
        await new Promise((then) => setTimeout(then, 5));
      }
      tap(find(".hinted"));
      if (find(".target")) tap(find(".target"));
    }
  });

/** The key for the pile that holds a marked card: its name, or else the card's rank. */
const keyFor = (page, selector) =>
  page.evaluate((selector) => {
    const card = document.querySelector(selector);
    const place = card?.parentElement.dataset.place.replace(/[CDHS]/, "h");
    return /[.n]/.test(place ?? "") ? card.dataset.card[0] : place;
  }, selector);

/** Each makes the hinted move. */
const WAYS = {
  async tap(page) {
    await touch(page, ".hinted");
    if (await page.$(".target")) await touch(page, ".target");
  },
  drag: (page) => dragBetween(page, ".hinted", ".target"),
  async keys(page) {
    await page.keyboard.press(await keyFor(page, ".hinted"));
    if (await page.$(".target")) await page.keyboard.press(await keyFor(page, ".target"));
  },
};

for (const game of GAMES) {
  test(`${game} is played in each way, and won on a phone`, { skip }, async (context) => {
    const pageFlags = `--deals 1 --engine ${ENGINE}`;
    const page = await open(context, `--game ${game} --want 2`, { pageFlags, viewport });
    // The engine deals this one, and finds its hints and its solution.
    await press(page, "New game");
    await shows(page, "#message", "A new game");
    assert.doesNotMatch(await page.innerText("main"), /undefined|NaN/);
    while (/^Hint: turn/.test(await ask(page))) await page.keyboard.press("s");
    const [before, tables] = [await cards(page), []];
    for (const way of Object.values(WAYS)) {
      await ask(page);
      await way(page);
      tables.push(await cards(page));
      await press(page, "Undo");
      assert.deepEqual(await cards(page), before);
    }
    await press(page, "Redo");
    assert.notDeepEqual(tables[0], before);
    assert.deepEqual(tables, Array(3).fill(await cards(page)));

    await press(page, "Show solution");
    await shows(page, "#move-count", "Move 0 of");
    await press(page, "Forward");
    assert.match(await page.textContent("#move-count"), /^Move 1 of/);
    await press(page, "Close");

    await followHints(page);
    assert.match(await message(page), /You won\.$/);
    await shows(page, "#win", /Par is \d+/);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}
