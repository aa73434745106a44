// Fingers that drag, flick and slide.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cards, message, open, tapCard } from "./browser.js";

/** Its columns end in 6S 9C 2H 6H 6C 3D 8C TC. */
const FIRST = "--dealer microsoft --seeds 1 --build any-suit";
const boxOf = (page, selector) => page.locator(selector).boundingBox();

/** Puts a finger down at a point, moves it by so much, and lifts it. */
async function swipe(page, { x, y }, right, down) {
  const session = await page.context().newCDPSession(page);
  const began = Date.now() / 1000;
  const send = (type, step, touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: began + step / 100 });
  await send("touchStart", 0, [{ x, y }]);
  for (let step = 1; step <= 4; step++)
    await send("touchMove", step, [{ x: x + (right * step) / 4, y: y + (down * step) / 4 }]);
  await send("touchEnd", 4, []);
}

test("a dragged card lands on the legal pile that it covers most", async (context) => {
  const page = await open(context, FIRST);
  const dragToCell = async (card, cell, share) => {
    const from = await boxOf(page, `[data-card="${card}"]`);
    const to = await boxOf(page, `[data-place="${cell}"]`);
    const right = to.x + share * to.width - from.x;
    await swipe(page, { x: from.x + from.width - 3, y: from.y + 20 }, right, to.y - from.y);
  };
  // The finger ends over the next cell.
  await dragToCell("6S", "a", 0.3);
  // Most of this one is over the cell that is now taken.
  await dragToCell("9C", "a", 0.3);
  const { a, b } = await cards(page);
  assert.deepEqual([a, b], ["6S", "9C"]);
});

test("a tap straight after a flick counts", async (context) => {
  const page = await open(context, FIRST);
  const [from, to] = [await boxOf(page, '[data-card="6S"]'), await boxOf(page, '[data-place="d"]')];
  const next = await boxOf(page, '[data-card="9C"]');
  await swipe(page, { x: from.x + 20, y: from.y + 20 }, to.x - from.x, to.y - from.y);
  await page.touchscreen.tap(next.x + 20, next.y + 20);
  assert.equal((await cards(page)).d, "6S");
  assert.equal(await message(page), "Holding the 9 of clubs.");
});

test("a tap that slides is still one tap", async (context) => {
  const page = await open(context, FIRST);
  const slideOn = async (card, pixels) => {
    const { x, y } = await boxOf(page, `[data-card="${card}"]`);
    await swipe(page, { x: x + 15, y: y + 15 }, pixels, 0);
  };
  for (const pixels of [9, 17]) {
    await slideOn("8C", pixels);
    assert.equal(await message(page), "Holding the 8 of clubs.");
    await slideOn("9C", pixels);
    assert.equal(await message(page), "Moved the 8 of clubs to column 2.");
    await page.keyboard.press("u");
  }
  await tapCard(page, "8C");
  assert.equal(await message(page), "Holding the 8 of clubs.");
});
