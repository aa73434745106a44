// A player's game, and the keyboard's place, are never lost.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { dealvet, embedded, project, write } from "../dealvet.js";
import { KINGS_ON_JACKS, address, cards, chips, message, open, openBoards } from "./browser.js";
import { press, shows, typeMoves, visit } from "./browser.js";

const focus = (page) =>
  page.evaluate(() => {
    const { id, dataset, tagName } = document.activeElement;
    return id || (dataset.card ? "a card" : tagName);
  });

test("a game and its undo history outlast a reload, and leaving", async (context) => {
  const page = await open(context, "--seeds 1-3");
  const start = await cards(page);
  await page.keyboard.type("1a2b");
  const played = await cards(page);
  assert.notDeepEqual(played, start);
  await page.reload();
  assert.deepEqual(await cards(page), played);

  write("elsewhere.html", "<p>Elsewhere</p>");
  await page.goto(address("elsewhere.html"));
  await page.goBack();
  assert.deepEqual(await cards(page), played);
  await page.getByRole("link", { name: "2", exact: true }).tap();
  await shows(page, "#deal-name", "Seed 2");
  await page.goBack();
  await shows(page, "#deal-name", "Seed 1");
  await page.keyboard.type("uu");
  assert.deepEqual([await cards(page), await page.isDisabled("#undo")], [start, true]);
});

for (const storage of ["turned off", "full"]) {
  test(`play goes on, and says that it is not saved, with storage ${storage}`, async (context) => {
    const prepare = {
      "turned off": () =>
        Object.defineProperty(window, "localStorage", {
          get() {
            throw new DOMException("denied", "SecurityError");
          },
        }),
      full: () => {
        for (let size = 2 ** 23; size >= 1; size /= 2) {
          try {
            localStorage[size] = "x".repeat(size);
          } catch {
            // A smaller one may fit.
          }
        }
      },
    }[storage];
    const page = await open(context, "--seeds 1-3", { prepare });
    await page.keyboard.type("1a");
    assert.match(await message(page), /^Your moves are not being saved/);
    await page.keyboard.type("2b");
    assert.ok(await page.isVisible("#unsaved"));
    await press(page, "New game");
    await page.goBack();
    await shows(page, "#move-count", "2 moves");
  });
}

test("Restart can be undone, and Enter does not repeat it", async (context) => {
  const page = await open(context, "--seeds 1-3");
  await page.keyboard.type("1a2b");
  const played = await cards(page);
  await press(page, "Restart");
  assert.equal(await page.textContent("#move-count"), "0 moves");
  await page.keyboard.press("Enter");
  assert.match(await message(page), /^Holding/);
  await page.reload();
  await press(page, "Undo");
  assert.deepEqual([await cards(page), await page.textContent("#move-count")], [played, "2 moves"]);
});

for (const button of ["Restart", "New game"]) {
  test(`Undo stops at the start after ${button}, and Redo outlasts a reload`, async (context) => {
    const page = await open(context, "--seeds 1-3");
    await page.keyboard.type("1a2b3c");
    await press(page, button);
    const start = await cards(page);
    await page.keyboard.type("4a5b");
    const played = await cards(page);
    await page.keyboard.type("uuuuuu");
    assert.deepEqual([await cards(page), await page.isDisabled("#undo")], [start, true]);
    await page.reload();
    await page.keyboard.type("rrr");
    assert.deepEqual([await cards(page), await page.isDisabled("#redo")], [played, true]);
  });
}

test("a won game and a started one outlast Undo, and a hundred others", async (context) => {
  dealvet("vet --autoplay opposite-colour --seeds 1-110");
  dealvet("calendar winnable.json --from 2027-01-01 --days 110 --out many.json");
  dealvet("page many.json --deals 1");
  const page = await visit(context, { now: "2028", hash: "#date=2027-01-01" });
  const { deals } = embedded();
  await typeMoves(page, deals[0].proof);
  await page.keyboard.type("u");
  await page.evaluate(() => (location.hash = "date=2027-01-02"));
  await shows(page, "#deal-name", "2027-01-02");
  await typeMoves(page, "1a 2b 3c");
  await page.evaluate(async () => {
    for (let game = 0; game < 105; game++) {
      document.getElementById("new-game").click();
      await new Promise((then) => setTimeout(then));
      for (const place of "1a") document.querySelector(`[data-place="${place}"]`).click();
    }
  });
  await page.reload();
  await press(page, "Show more");
  assert.deepEqual((await chips(page)).slice(-2), ["2027-01-02 started", "2027-01-01 won"]);
  assert.equal((await chips(page)).filter((chip) => /started/.test(chip)).length, 106);
});

test("games that the last release saved open as they were left", async (context) => {
  const { storage, games } = JSON.parse(
    readFileSync(project("web/tests/page/released-storage.json"), "utf8"),
  );
  for (const { flags, moves, cards: left } of games) {
    const page = await open(context, flags);
    await page.evaluate((items) => Object.keys(Object.assign(localStorage, items)), storage);
    await page.reload();
    assert.deepEqual([await page.textContent("#move-count"), await cards(page)], [moves, left]);
    await page.keyboard.press("u");
    await page.reload();
    await page.keyboard.press("r");
    assert.deepEqual(await cards(page), left);
  }
});

test("the keys are listed, and the keyboard keeps its place", async (context) => {
  const boards = Array.from({ length: 50 }, (_, i) => {
    // Boards with the same cards would share one saved game.
    const columns = i ? KINGS_ON_JACKS.columns.toReversed() : KINGS_ON_JACKS.columns;
    return { ...KINGS_ON_JACKS, columns, id: `b${i}` };
  });
  const page = await openBoards(context, "", boards);
  assert.match(await page.innerText("#keys"), /column’s run[^]*Home[^]*Undo/);
  const enter = async (selector) => {
    await page.focus(selector);
    await page.keyboard.press("Enter");
    return focus(page);
  };
  await page.keyboard.type("1a");
  assert.equal(await enter("#undo"), "undo");
  assert.equal(await enter("#show-solution"), "show-solution");
  assert.equal(await enter("#forward"), "forward");
  assert.equal(await enter("#back"), "back");
  assert.equal(await enter("#hide-solution"), "a card");
  await page.keyboard.type("1a2b3c4d");
  assert.equal(await enter("#play-again"), "a card");
  assert.equal(await enter("#more"), "A");
  await page.keyboard.press("Enter");
  await shows(page, "#deal-name", "Board b48");
  assert.equal(await focus(page), "a card");
});
