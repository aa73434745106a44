// How the page looks, and what is under a finger.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINE, NO_ENGINE as skip, dealvet } from "../dealvet.js";
import { KINGS_ON_JACKS, open, openBoards, press, shows, visit } from "./browser.js";

/** What reaches past the screen's sides, or past its foot too. */
const outside = (page, selector, height = Infinity) =>
  page.$$eval(
    selector,
    (elements, foot) =>
      elements
        .filter((element) => {
          const { left, right, bottom } = element.getBoundingClientRect();
          return left < 0 || right > innerWidth + 0.5 || bottom > foot;
        })
        .map((element) => element.outerHTML.slice(0, 80)),
    height,
  );
const pageWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth);

for (const game of [
  "freecell",
  "eight-off",
  "seahaven",
  "golf --ranks wrap",
  "tripeaks",
  "spider --suits 1",
  "pyramid --passes 3 --win all",
  "freecell --columns 4 --cells 8 --runs free",
]) {
  test(`${game} fits a narrow phone, and a phone on its side`, async (context) => {
    const page = await open(context, `--game ${game} --want 1`);
    for (const [width, height] of [
      [320, 640],
      [568, 320],
      [740, 360],
      [844, 390],
    ]) {
      await page.setViewportSize({ width, height });
      if (width < height) await page.$eval("#play", (felt) => felt.scrollIntoView());
      else await page.evaluate(() => scrollTo(0, 0));
      assert.deepEqual(await outside(page, "#play button", height), [], `${width} by ${height}`);
      const cut = await page.$$eval("#desk button, .corner", (boxes) =>
        boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent),
      );
      assert.deepEqual([await pageWidth(page), cut], [width, []]);
    }
  });
}

test("all that a player needs is in view, and off the cards", { skip }, async (context) => {
  dealvet("vet --game klondike --draw 3 --passes 2 --grade --want 1");
  dealvet("calendar winnable.json --from 2027-01-01 --days 1 --week medium --out day.json");
  dealvet(`page day.json --engine ${ENGINE}`);
  const page = await visit(context, { now: "2027-01-01T12:00Z" });
  const isInView = async (selector) => {
    for (const [width, height] of [
      [360, 640],
      [1366, 650],
    ]) {
      await page.setViewportSize({ width, height });
      const felt = await page.$eval("#table", (table) => {
        scrollTo(0, 0);
        return table.getBoundingClientRect().top;
      });
      assert.ok(await page.locator(selector).first().isVisible(), selector);
      assert.deepEqual(await outside(page, selector, Math.min(felt, height)), []);
      assert.ok(await page.$eval(selector, (it) => it.scrollWidth <= it.clientWidth + 1), selector);
    }
  };
  await isInView("#deal-name :last-child");
  await press(page, "Show solution");
  await isInView("#solution-controls button");
  await page.keyboard.press("Escape");
  await page.keyboard.type(`${"s".repeat(17)}?`);
  await shows(page, "#message", "can no longer be won");
  await isInView("#standing");
  await isInView("#rewind");
});

test("an empty cell does not look like an empty foundation", async (context) => {
  const page = await open(context, "--seeds 1");
  const look = (selector) =>
    page.$eval(selector, (slot) => {
      const { borderStyle, borderColor, backgroundColor } = getComputedStyle(slot);
      return [borderStyle, borderColor, backgroundColor];
    });
  const [cell, foundation] = [await look(".cell .slot"), await look(".foundation .slot")];
  cell.forEach((trait, i) => assert.notEqual(trait, foundation[i]));
});

test("a second tap on Show solution leaves the solution at its start", async (context) => {
  const page = await open(context, "--seeds 1");
  for (const [width, height] of [
    [320, 568],
    [740, 360],
    [700, 900],
    [1280, 800],
  ]) {
    await page.setViewportSize({ width, height });
    const box = await page.locator("#show-solution").boundingBox();
    for (let tap = 0; tap < 2; tap++)
      await page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
    assert.match(await page.textContent("#move-count"), /^Move 0 of/);
    assert.deepEqual(await page.locator("#show-solution").boundingBox(), box);
    await page.keyboard.press("Escape");
  }
});

test("the longest id, and the Show box, fit a phone", async (context) => {
  const id = "W".repeat(256);
  const page = await openBoards(context, "", [{ ...KINGS_ON_JACKS, id }], {
    viewport: { width: 320, height: 568 },
    hash: `#seed=${id}x`,
  });
  assert.deepEqual([await outside(page, "main *"), await pageWidth(page)], [[], 320]);

  const long = await open(context, "--seeds 1-3", { viewport: { width: 320, height: 568 } });
  const [given, needed] = await long.$eval("#filter", (box) => {
    box.append(new Option("unwinnable (10,000,000)"));
    const width = box.offsetWidth;
    box.style.cssText = "max-width: none; position: absolute";
    return [width, box.offsetWidth];
  });
  assert.equal(given, needed);
});
