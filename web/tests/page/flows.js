// What most players do. These run in each browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { embedded } from "../dealvet.js";
import {
  cards,
  dragBetween,
  message,
  open,
  press,
  shows,
  tapCard,
  tapPlace,
  typeMoves,
} from "./browser.js";

const KLONDIKE = "--game klondike --draw 3 --dealer pysolfc";

test("Klondike is played by taps and drags, and shows no hidden card", async (context) => {
  const page = await open(context, `${KLONDIKE} --passes 2 --seeds 1-9`, { hash: "#seed=1" });
  await page.waitForSelector(".stock");
  assert.equal(await page.locator("[data-card]").count(), 7);
  assert.doesNotMatch(await page.innerText("#keys"), /cell/);
  await tapPlace(page, "s");
  assert.equal((await cards(page)).w, "4H AC 4D");
  await tapCard(page, "4D");
  await tapPlace(page, "3");
  assert.match((await cards(page))[3], /5C 4D$/);
  await dragBetween(page, '[data-card="AH"]', '[data-place="H"]');
  assert.match(await message(page), /^Moved the ace of hearts .* turned up\.$/);
  await page.keyboard.type("s".repeat(7));
  const stockLabel = () => page.getAttribute(".stock button", "aria-label");
  assert.equal(await stockLabel(), "the stock, empty: turn the waste over");
  await page.keyboard.type("s");
  assert.equal(await page.textContent("#standing"), "Pass 2 of 2");
  await page.keyboard.type("s".repeat(9));
  assert.match(await message(page), /last pass/);
  assert.equal(await stockLabel(), "the stock, empty: it cannot be turned over");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

for (const game of ["--game freecell", `${KLONDIKE} --take-back`]) {
  test(`${game}: the solution wins, and a game outlasts a reload`, async (context) => {
    const page = await open(context, `${game} --seeds 1`);
    await page.waitForSelector(".pile");
    const top = async () => page.$eval("#table", (it) => it.getBoundingClientRect().top + scrollY);
    const before = await top();
    await press(page, "Show solution");
    await page.evaluate(() => {
      for (let move = 0; move < 300; move++) document.getElementById("forward").click();
    });
    assert.match(await message(page), /That wins the game\.$/);
    assert.equal(await top(), before);
    await press(page, "Close");
    await typeMoves(page, embedded().deals[0].proof.split(" ").slice(0, 2).join(" "));
    const [played, count] = [await cards(page), await page.textContent("#move-count")];
    assert.notEqual(count, "0 moves");
    await page.reload();
    await shows(page, "#move-count", count);
    assert.deepEqual(await cards(page), played);
  });
}
