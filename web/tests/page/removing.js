// The games in which cards only leave the table.
import assert from "node:assert/strict";
import { test } from "node:test";
import { answer } from "../dealvet.js";
import { cards, message, open, openBoards, tapCard, tapPlace } from "./browser.js";

const faceUp = (page) => page.locator(".in-row [data-card]").count();

test("TriPeaks shows no covered card, and says when no move is left", async (context) => {
  const flags = "--game tripeaks --dealer pysolfc";
  const page = await open(context, `${flags} --seeds 1`);
  assert.equal(await faceUp(page), 10);
  const { rows } = answer(`deal 1 ${flags} --json`);
  assert.doesNotMatch(await page.innerHTML("#table"), new RegExp(`"${rows[0][0]}"`));
  await page.evaluate(() => {
    const { textContent } = document.querySelector(".stock .card");
    for (let left = Number(textContent); left > 0; left--) document.querySelector(".stock").click();
    for (let round = 0; round < 28; round++)
      for (const card of document.querySelectorAll(".in-row [data-card]")) card.click();
  });
  await page.keyboard.type("ur");
  assert.match(await message(page), /^No moves left\./);
});

/** A pyramid with only these rows left. The other cards have gone, in pairs. */
function pyramid(left, stock) {
  const rows = Array.from({ length: 7 }, (_, row) => left[row] ?? Array(row + 1).fill(null));
  return { id: "end", rows, stock, waste: [] };
}
const PYRAMID = "--game pyramid --passes 1 --win pyramid";

test("a rank's key goes from one free card to the next", async (context) => {
  const page = await openBoards(context, PYRAMID, [pyramid([["KS"], ["7H", "7C"]], ["6D", "6S"])]);
  await page.keyboard.type("677");
  await page.keyboard.press("Enter");
  assert.equal(await message(page), "Removed the 6 of diamonds and the 7 of clubs.");
  await page.keyboard.type("76k");
  assert.equal(await message(page), "Removed the king of spades. You won.");
});

test("a card pairs with the one on it only where the game lets it", async (context) => {
  const board = pyramid([["6C"], ["7H", null]], ["6D", "7S"]);
  const strict = await openBoards(context, PYRAMID, [board]);
  await tapCard(strict, "7H");
  await tapPlace(strict, "0.0");
  assert.equal(await message(strict), "That card is covered.");
  const page = await openBoards(context, `${PYRAMID} --covering-pair`, [board]);
  await tapCard(page, "6C");
  await tapCard(page, "7H");
  assert.deepEqual([(await cards(page))["0.0"], await page.isVisible("#win")], ["", true]);
});
