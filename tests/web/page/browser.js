// One Chromium for every test, and the steps that a player takes in it.
import assert from "node:assert/strict";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { dealvet, path, run, write } from "../dealvet.js";

const browser = await chromium.launch({ executablePath: run("which", ["chromium"]).trim() });
after(() => browser.close());

export const address = (name = "index.html") => `${pathToFileURL(path(name))}`;

/** Opens index.html, by default at phone size. Any error or request fails the test. */
export async function visit(context, { hash = "", now, prepare, ...options } = {}) {
  const page = await browser.newPage({
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    reducedMotion: "reduce",
    ...options,
  });
  const troubles = [];
  const isLocal = (request) => request.isNavigationRequest() || request.url().startsWith("blob:");
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("request", (request) => isLocal(request) || troubles.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  if (now) await page.clock.setFixedTime(now);
  if (prepare) await page.addInitScript(prepare);
  await page.goto(address() + hash);
  return page;
}

/** Vets, writes the page and opens it. */
export function open(context, flags, { pageFlags = "--deals 3", ...options } = {}) {
  dealvet(`vet ${flags}`);
  dealvet(`page winnable.json ${pageFlags}`);
  return visit(context, options);
}

export function openBoards(context, flags, boards, { pageFlags = "", ...options } = {}) {
  write("boards.jsonl", boards.map((board) => JSON.stringify(board)).join("\n"));
  return open(context, `--boards boards.jsonl ${flags}`, {
    pageFlags: `--boards boards.jsonl ${pageFlags}`,
    ...options,
  });
}

/** A board of eight columns, written with `/` between those that have cards. */
export function board(columns, foundations, id = "a b") {
  const filled = columns.split("/").map((column) => column.trim().split(" "));
  return {
    id,
    columns: Array.from({ length: 8 }, (_, i) => filled[i] ?? []),
    foundations: foundations.split(" "),
  };
}

export const KINGS_ON_JACKS = board(
  "JC KC / JD KD / JH KH / JS KS / QC / QD / QH / QS",
  "TC TD TH TS",
);

/** What each place holds, by its name. */
export const cards = (page) =>
  page.$$eval(".pile", (piles) =>
    Object.fromEntries(
      piles.map((pile) => [
        pile.dataset.place,
        [...pile.children].map((card) => card.dataset.card ?? "").join(" "),
      ]),
    ),
  );

/** Touches the strip at the top of a card, which shows even when it is covered. */
async function touch(page, selector) {
  const { x, y } = await page.$eval(selector, (card) => {
    card.scrollIntoView({ block: "nearest" });
    return card.getBoundingClientRect().toJSON();
  });
  await page.touchscreen.tap(x + 10, y + 8);
}
export const tapCard = (page, card) => touch(page, `[data-card="${card}"]`);
export const tapPlace = (page, place) =>
  touch(page, `[data-place="${place === "h" ? "C" : place}"] > :last-child`);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).tap();
export const message = (page) => page.textContent("#message");
export const chips = (page) => page.locator("#seeds li").allTextContents();

/** Waits until an element's text matches. */
export const shows = (page, selector, text) =>
  page.locator(selector).filter({ hasText: text }).waitFor();

/** Plays a move in standard notation with the keys. */
export async function type(page, word) {
  const held = page.locator(".held");
  await page.keyboard.press(word[0]);
  if (word[0] === "h") {
    const wanted = page.locator(`[data-place="${word[2].toUpperCase()}"] .held`);
    for (let turn = 0; turn < 3 && !(await wanted.count()); turn++) await page.keyboard.press("h");
  }
  const count = parseInt(word[3] ?? "1", 16);
  for (let extra = (await held.count()) - count; extra > 0; extra--)
    await page.keyboard.press(word[0]);
  await page.keyboard.press(word[1]);
}
