// One browser for every test, and the steps that a player takes in it.
import assert from "node:assert/strict";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";
import { dealvet, path, run, write } from "../dealvet.js";

const PHONE = { width: 360, height: 740 };

const isFirefox = process.env.BROWSER_UNDER_TEST === "firefox";
const find = (program) => run("which", [program]).trim();

// playwright-core is pinned, since later ones send commands that a stock Firefox lacks.
const browser = await (isFirefox
  ? firefox.launch({ channel: "moz-firefox", executablePath: find("firefox-esr") })
  : chromium.launch({ executablePath: find("chromium"), args: ["--disable-gpu"] }));
after(() => browser.close());

/** Any error or request in a tab, which fails the test. */
const troubles = [];

async function newTab(options) {
  // A stock Firefox emulates none of these.
  const asItIs = { colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null };
  const settings = isFirefox ? asItIs : { hasTouch: true, reducedMotion: "reduce", ...options };
  const page = await (await browser.newContext(settings)).newPage();
  page.setDefaultTimeout(30_000);
  const isLocal = (request) => request.isNavigationRequest() || request.url().startsWith("blob:");
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("request", (request) => isLocal(request) || troubles.push(request.url()));
  return page;
}

/** A tab takes longer to open than most tests take, so those that can share this one. */
const sharedTab = await newTab();

export const address = (name = "index.html") => `${pathToFileURL(path(name))}`;

let visits = 0;

/** Opens index.html afresh. A test that sets the clock, or runs a script first, gets its own tab. */
export async function visit(context, { hash = "", viewport = PHONE, now, prepare } = {}) {
  const page = now || prepare ? await newTab({ timezoneId: "Asia/Tokyo" }) : sharedTab;
  context.after(async () => {
    if (page !== sharedTab) await page.context().close();
    assert.deepEqual(troubles.splice(0), []);
  });
  if (now) await page.clock.install({ time: now });
  if (prepare) await page.addInitScript(prepare);
  if (page.url() !== "about:blank") await page.evaluate(() => localStorage.clear());
  await page.setViewportSize(viewport);
  // An address that differed only in its hash would load nothing.
  await page.goto(`${address()}?${++visits}${hash}`);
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

/** Touches near the top left, where even a covered card shows. */
export async function touch(page, selector) {
  const { x, y } = await page.$eval(selector, (element) => {
    element.scrollIntoView({ block: "nearest" });
    return element.getBoundingClientRect().toJSON();
  });
  await (isFirefox ? page.mouse.click(x + 10, y + 8) : page.touchscreen.tap(x + 10, y + 8));
}
export const tapCard = (page, card) => touch(page, `[data-card="${card}"]`);
export const tapPlace = (page, place) =>
  touch(page, `[data-place="${place === "h" ? "C" : place}"] > :last-child`);
export const press = (page, name) => touch(page, `button:text-is("${name}"):visible`);
export const message = (page) => page.textContent("#message");
export const chips = (page) => page.locator("#seeds li").allTextContents();

/** Asks for a hint, and gives the answer. */
export async function ask(page) {
  await page.keyboard.press("?");
  await page.waitForFunction(() => document.getElementById("message").textContent !== "Thinking…");
  return message(page);
}

/** Waits until an element's text matches. */
export const shows = (page, selector, text) =>
  page.locator(selector).filter({ hasText: text }).waitFor();

/** Plays moves in standard notation with the keys. The page sends them to itself, for speed. */
export const typeMoves = (page, moves) =>
  page.evaluate((words) => {
    const hit = (key) =>
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    const held = () => [...document.querySelectorAll(".held")].map((card) => card.dataset.card);
    for (const [from, to, suit, count = "1"] of words) {
      hit(from);
      if (from === "s") continue;
      while (from === "h" && held()[0][1] !== suit.toUpperCase()) hit(from);
      while (held().length > parseInt(count, 16)) hit(from);
      hit(to);
    }
  }, moves.split(" "));

/** Drags one element onto another, by the mouse. */
export async function dragBetween(page, dragged, target) {
  await page.locator("#table").scrollIntoViewIfNeeded();
  const [from, to] = await Promise.all(
    [dragged, target].map((selector) => page.locator(selector).first().boundingBox()),
  );
  await page.mouse.move(from.x + 8, from.y + 8);
  await page.mouse.down();
  await page.mouse.move(to.x + 8, to.y + 8, { steps: 4 });
  await page.mouse.up();
}
