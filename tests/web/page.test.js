// The page that the binary writes, in Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { HOSTILE, dealvet, design, path, read, run, write } from "./dealvet.js";

const browser = await chromium.launch({ executablePath: run("which", ["chromium"]).trim() });
after(() => browser.close());

/** Vets, writes the page and opens it at phone size. Any error or request fails the test. */
async function open(context, flags, { hash = "", pageFlags = "" } = {}) {
  dealvet(`vet ${flags}`);
  dealvet(`page winnable.json --deals 9 --out index.html ${pageFlags}`);
  const page = await browser.newPage({
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    reducedMotion: "reduce",
  });
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
  context.after(() => assert.deepEqual(troubles, []));
  await page.goto(pathToFileURL(path("index.html")) + hash);
  return page;
}

const cards = (page) =>
  page.$$eval(".pile", (piles) =>
    piles.map((pile) => [...pile.children].map((card) => card.dataset.card ?? "-").join(" ")),
  );
const tapCard = (page, card) =>
  page.locator(`[data-card="${card}"]`).tap({ position: { x: 10, y: 8 } });
const tapPlace = (page, place) =>
  page.locator(`[data-place="${place}"] > :last-child`).first().tap();
const press = (page, name) => page.getByRole("button", { name, exact: true }).tap();
const message = (page) => page.textContent("#message");

function openBoard(context, flags, board) {
  write("boards.jsonl", JSON.stringify({ id: "a b", ...board }));
  return open(context, `--boards boards.jsonl ${flags}`, {
    hash: "#seed=a%20b",
    pageFlags: "--boards boards.jsonl",
  });
}

for (const game of ["freecell", "bakers"]) {
  test(`${game} is won by taps alone, and undone to the start`, async (context) => {
    const page = await open(context, `--game ${game} --dealer microsoft --seeds 1-5`, {
      hash: "#seed=2",
    });
    const start = await cards(page);
    const sentences = dealvet(`solve 2 --game ${game} --dealer microsoft --short --format words`);
    const moves = dealvet(`solve 2 --game ${game} --dealer microsoft --short`)
      .split(/\n(.*)/s)[1]
      .trim()
      .split(/\s+/);
    for (const [index, [, card]] of [...sentences.matchAll(/Move (\w\w)/g)].entries()) {
      // The page may have sent it home already.
      if ((await page.locator(`.pile:not([data-suit]) [data-card="${card}"]`).count()) === 0)
        continue;
      await tapCard(page, card);
      await tapPlace(page, moves[index][1]);
    }
    assert.ok(await page.getByText("You won").isVisible());
    const played = parseInt(await page.textContent("#move-count"));
    for (let move = 0; move < played; move++) await press(page, "Undo");
    assert.deepEqual(
      [await cards(page), await page.isDisabled("#undo"), played > 15],
      [start, true, true],
    );
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });
}

test("a run is refused for its order or for room, and can be put back", async (context) => {
  const columns = [
    ["TC", "KC", "QH", "JS"],
    ["TD", "KD", "QS", "JH"],
    ["TH", "KH", "QC"],
    ["TS", "KS", "QD"],
    ["JC"],
    ["JD"],
    [],
    [],
  ];
  const page = await openBoard(context, "--cells 0", {
    columns,
    foundations: ["9C", "9D", "9H", "9S"],
  });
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
  assert.match(await message(page), /no room/);
});

test("only safe cards go home by themselves, and the keyboard plays", async (context) => {
  const columns = [
    ["JC", "KC"],
    ["JD", "KD"],
    ["JH", "KH"],
    ["JS", "KS"],
    ["QC"],
    ["QD"],
    ["QH"],
    ["QS"],
  ];
  const page = await openBoard(context, "", { columns, foundations: ["TC", "TD", "TH", "TS"] });
  await page.keyboard.type("1a");
  assert.deepEqual((await cards(page)).slice(0, 8), ["KC", "-", "-", "-", "JC", "TD", "TH", "TS"]);
  await page.getByRole("button", { name: "queen of clubs, column 5" }).focus();
  for (const key of ["Enter", ...Array(5).fill("ArrowLeft"), "Enter"])
    await page.keyboard.press(key);
  assert.equal((await cards(page))[4], "QC");
  await page.keyboard.type("uu");
  assert.deepEqual((await cards(page)).slice(0, 5), ["-", "-", "-", "-", "TC"]);
});

test("a dead end is noticed", async (context) => {
  const page = await open(context, "--dealer microsoft --seeds 1 --cells 3");
  await page.keyboard.type("1a2b3c");
  assert.match(await message(page), /No legal move is left/);
  await press(page, "Restart");
  assert.equal(await page.textContent("#move-count"), "0 moves");
});

test("the solution steps both ways with autoplay off, and plays to the end", async (context) => {
  const page = await open(context, "--game seahaven --dealer microsoft --seeds 2");
  const start = await cards(page);
  await page.clock.install();
  await press(page, "Show solution");
  await press(page, "Forward");
  assert.notDeepEqual(await cards(page), start);
  await press(page, "Back");
  assert.deepEqual(await cards(page), start);
  await press(page, "Play");
  await page.clock.runFor(100_000);
  assert.deepEqual((await cards(page)).slice(4, 8), ["KC", "KD", "KH", "KS"]);
  await press(page, "Close");
  assert.deepEqual(await cards(page), start);
});

test("the report finds seeds, and a new game is always a proved one", async (context) => {
  const page = await open(context, "--dealer microsoft --seeds 11975-11990 --grade", {
    hash: "#seed=11982",
  });
  const { tiers, winnable } = JSON.parse(read("winnable.json"));
  assert.match(await message(page), /11982 is unwinnable/);
  assert.equal(
    await page.textContent("#command"),
    "dealvet vet --dealer microsoft --seeds 11975-11990 --grade",
  );
  assert.match(
    await page.textContent("#figures"),
    /Proved winnable15Unwinnable1Unproved0Median positions\d+Wall time/,
  );
  assert.match(await page.textContent("#embedded"), /9 playable deals, of 15/);
  await page.selectOption("#filter", "medium");
  assert.deepEqual(
    await page.locator("#seeds li").allTextContents(),
    tiers.medium.map((seed) => `${seed} medium`),
  );
  await page.selectOption("#filter", "winnable");
  await page.fill("#search", "#11982");
  assert.deepEqual(await page.locator("#seeds li").allTextContents(), ["11982 unwinnable"]);
  for (let game = 0; game < 20; game++) {
    await press(page, "New game");
    assert.ok(winnable.includes(Number(page.url().split("=")[1])));
  }
});

test("a game's name stays text", async (context) => {
  const page = await open(context, `${design(HOSTILE, "Any")} --seeds 1-3`);
  assert.deepEqual([await page.textContent("h1"), await page.locator("img").count()], [HOSTILE, 0]);
});
