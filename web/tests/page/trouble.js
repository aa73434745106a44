// Two tabs, a slow engine, and a browser that blocks it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINE, NO_ENGINE as skip, dealvet, read, write } from "../dealvet.js";
import { address, cards, chips, message, open, press, shows, tapPlace, visit } from "./browser.js";

const pageFlags = `--deals 1 --engine ${ENGINE}`;

test("a stale tab catches up before it saves", async (context) => {
  // This tab hears nothing of the other, as when it is restored by Back.
  const prepare = () => addEventListener("storage", (event) => event.stopImmediatePropagation());
  const stale = await open(context, "--seeds 1", { prepare });
  const other = await stale.context().newPage();
  await other.goto(stale.url());
  await other.keyboard.type("1a2b3c");
  await stale.waitForFunction(() => Object.values(localStorage).join().includes('"3c"'));
  await stale.keyboard.press("4");
  assert.deepEqual(await cards(stale), await cards(other));
  await stale.keyboard.type("4d");
  await shows(other, "#move-count", "4 moves");
});

test("a new game is one not yet played, and never resets another", async (context) => {
  const page = await open(context, "--seeds 1-3");
  const names = new Set();
  for (let game = 0; game < 3; game++) {
    names.add(await page.textContent("#deal-name"));
    await page.keyboard.type("1a");
    await press(page, "New game");
  }
  assert.deepEqual([names.size, await page.textContent("#move-count")], [3, "1 move"]);
});

test("a page that is left open starts on its first day, and marks the days", async (context) => {
  dealvet("vet --seeds 1-3");
  dealvet("calendar winnable.json --from 2027-03-01 --days 3 --out open.json");
  dealvet("page open.json");
  const page = await visit(context, { now: new Date("2027-02-28T23:00:00Z") });
  assert.ok(await page.isHidden("#play"));
  await page.clock.fastForward("02:00:00");
  await shows(page, "#deal-name", "Today, 2027-03-01");
  await page.keyboard.type("1a");
  await page.clock.fastForward("24:00:00");
  assert.equal(await page.textContent("#deal-name"), "2027-03-01");
  assert.deepEqual(await chips(page), ["2027-03-02 today", "2027-03-01 started"]);
});

/** Holds back each request to the worker until `release()`. */
function slowEngine() {
  const [post, waiting] = [Worker.prototype.postMessage, []];
  Worker.prototype.postMessage = function (...message) {
    waiting.push(() => post.apply(this, message));
  };
  window.release = () => waiting.splice(0).forEach((send) => send());
}

test("a slow engine leaves no stale message, and drops no link", { skip }, async (context) => {
  const page = await open(context, "--seeds 1-9", { pageFlags, prepare: slowEngine });
  await page.keyboard.type("1d?");
  assert.equal(await message(page), "Thinking…");
  await page.keyboard.press("Escape");
  assert.equal(await message(page), "");
  await page.getByRole("link", { name: "5", exact: true }).tap();
  await tapPlace(page, "1");
  await page.evaluate("release()");
  await shows(page, "#deal-name", "Seed 5");
});

test("a reload remembers that a game is lost", { skip }, async (context) => {
  // The page cannot see for itself that this is lost, since it is not.
  const prepare = () => {
    Worker.prototype.postMessage = (_, ports) => ports?.[0].postMessage({ verdict: "unwinnable" });
  };
  const page = await open(context, "--seeds 1", { pageFlags, prepare });
  await page.keyboard.type("1d?");
  await shows(page, "#message", "can no longer be won");
  await page.reload();
  await shows(page, "#message", "as you left it");
  assert.match(await message(page), /can no longer be won/);
  assert.ok(await page.isVisible("#rewind"));
});

test(
  "with WebAssembly blocked, no other deal stands in for a link's",
  { skip },
  async (context) => {
    const prepare = () => {
      window.Blob = class extends Blob {
        constructor(parts, options) {
          super(["WebAssembly = undefined;", ...parts], options);
        }
      };
    };
    const page = await open(context, "--seeds 1-9", { pageFlags, prepare, hash: "#seed=5" });
    await shows(page, "#embedded", "Seed 5 cannot be dealt: this browser blocks WebAssembly");
    assert.ok(await page.isHidden("#play"));
    await page.getByRole("link", { name: "1", exact: true }).tap();
    await shows(page, "#deal-name", "Seed 1");
  },
);

test("in an srcdoc frame, New game and the links work", async (context) => {
  const page = await open(context, "--seeds 1-3");
  const escaped = read("index.html").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  write("framed.html", `<meta charset="utf-8"><iframe height="600" srcdoc="${escaped}"></iframe>`);
  await page.goto(address("framed.html"));
  const [, frame] = page.frames();
  await frame.click("#new-game");
  await shows(frame, "#message", "A new game.");
  await frame.getByRole("link", { name: "1", exact: true }).click();
  await shows(frame, "#deal-name", "Seed 1");
});
