// The page with the engine, which DEALVET_ENGINE names.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINE, NO_ENGINE as skip, answer, read } from "../dealvet.js";
import { KINGS_ON_JACKS, ask, cards, message, open, openBoards, press, shows } from "./browser.js";
import { typeMoves } from "./browser.js";

const pageFlags = `--deals 1 --engine ${ENGINE}`;

test("there are no hints without the engine", async (context) => {
  const page = await open(context, "--seeds 1");
  await page.keyboard.press("?");
  assert.deepEqual([await page.isHidden("#hint"), await page.isHidden("#hint-key")], [true, true]);
  assert.match(await message(page), /^Tap a card/);
});

/** Counts the requests to the engine by their `op`, and the workers that are ended. */
function countRequests() {
  const { postMessage, terminate } = Worker.prototype;
  const count = (name) => (window.counts[name] = (window.counts[name] ?? 0) + 1);
  window.counts = {};
  Worker.prototype.postMessage = function (data, ports) {
    if (data.op) count(data.op);
    postMessage.call(this, data, ports);
  };
  Worker.prototype.terminate = function () {
    count("ended");
    terminate.call(this);
  };
}

/** Makes each hinted move with the keys, and gives every hint. */
const typeHints = (page) =>
  page.evaluate(async () => {
    const [find, hints] = [(selector) => document.querySelector(selector), []];
    const hit = (key) =>
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    const keyOf = (selector) => find(selector)?.parentElement.dataset.place.replace(/[CDHS]/, "h");
    while (hints.length < 400 && find("#win").hidden) {
      hit("?");
      while (find("#message").textContent === "Thinking…")
        await new Promise((then) => setTimeout(then, 5));
      hints.push(find("#message").textContent.replaceAll("\ufe0e", ""));
      [keyOf(".hinted"), keyOf(".target")].filter(Boolean).forEach(hit);
    }
    return hints;
  });

for (const [game, keys] of [
  ["freecell --cells 6", "1f"],
  ["relaxed-seahaven --take-back --cells 6", "1f"],
  ["klondike --draw 1", "s"],
]) {
  test(`one search gives the hints that win ${game}, with par`, { skip }, async (context) => {
    const options = { pageFlags: `--deals 1 --engine ${ENGINE}`, prepare: countRequests };
    const page = await open(context, `--game ${game} --want 2`, options);
    await press(page, "New game");
    await shows(page, "#message", "A new game");
    await page.keyboard.type(keys);
    const hints = await typeHints(page);
    await shows(page, "#win", /Par is \d+/);
    assert.equal(await page.evaluate("counts.hint"), 1);
    const turns = /^Hint: turn the stock \d+ times, then \w+[♣♦♥♠] onto \w+[♣♦♥♠]\.$/;
    assert.equal(
      hints.some((hint) => turns.test(hint)),
      keys === "s",
    );
  });
}

test("a new request ends the search for the last", { skip }, async (context) => {
  const page = await open(context, "--seeds 1 --cells 6", { pageFlags, prepare: countRequests });
  await typeMoves(page, "1f ?? 2e");
  assert.match(await ask(page), /^Hint/);
  assert.ok((await page.evaluate("counts.ended")) > 0);
});

test("the engine tells of a dead end that the page cannot see", { skip }, async (context) => {
  const prepare = () => {
    Worker.prototype.postMessage = (_, ports) => ports?.[0].postMessage({ stuck: true });
  };
  const page = await open(context, "--seeds 201 --cells 8", { pageFlags, prepare });
  await shows(page, "#message", "No moves left that lead anywhere. Undo, or restart.");
});

test("a lost game goes back to its last winnable position", { skip }, async (context) => {
  const page = await open(context, "--seeds 55", { pageFlags });
  await page.keyboard.type("5a6d3c4b7387");
  assert.equal(await ask(page), "This position can no longer be won.");
  await press(page, "Back to winnable");
  await shows(page, "#message", "the last position that can be won");
  const kept = parseInt(await page.textContent("#move-count"));
  await press(page, "Redo");
  assert.equal(await page.textContent("#move-count"), "6 moves");
  await press(page, "Back to winnable");
  await shows(page, "#message", "Went back");
  assert.match(await ask(page), /^Hint/);
  await page.keyboard.type("5a6d3c4b7387".substr(2 * kept, 2));
  assert.equal(await ask(page), "This position can no longer be won.");
});

test("out of budget is not sure, and never lost", { skip }, async (context) => {
  const prepare = () => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (data, ports) {
      post.call(this, data.op ? { ...data, budget: 1 } : data, ports);
    };
  };
  const page = await open(context, "--seeds 55", { pageFlags, prepare });
  await page.keyboard.type("1d");
  assert.match(await ask(page), /^Not sure/);
  assert.ok(await page.isHidden("#rewind"));
});

test("a hint that comes after the next move is dropped", { skip }, async (context) => {
  const page = await open(context, "--seeds 1", { pageFlags });
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (data, ports) {
      if (!ports) return post.call(this, data);
      const { port1, port2 } = new MessageChannel();
      window.answered = new Promise((done) => (port1.onmessage = ({ data }) => done(data)));
      window.deliver = async () => ports[0].postMessage(await window.answered);
      post.call(this, data, [port2]);
    };
  });
  await page.keyboard.type("2d?1a");
  await page.evaluate(() =>
    window.deliver().then(() => new Promise((done) => setTimeout(done, 50))),
  );
  assert.match(await message(page), /^Moved/);
});

for (const flags of ["--game beleaguered-castle", "--game eight-off --dealer pysolfc"]) {
  test(`${flags}: the engine deals and solves any listed seed`, { skip }, async (context) => {
    const page = await open(context, `${flags} --seeds 99999999999999990-99999999999999999`, {
      pageFlags,
    });
    const seed = JSON.parse(read("winnable.json")).winnable.at(-1);
    await page.getByRole("link", { name: seed }).tap();
    await shows(page, "#deal-name", seed);
    const [table, dealt] = [await cards(page), answer(`deal ${seed} ${flags} --json`)];
    assert.deepEqual(
      [[..."12345678"].map((place) => table[place].split(" ")), table.a ?? null, table.C],
      [dealt.columns, dealt.cells[0] ?? null, dealt.foundations?.[0] ?? ""],
    );
    await press(page, "Show solution");
    await shows(page, "#move-count", "Move 0 of");
    await page.evaluate(() => {
      const forward = document.getElementById("forward");
      while (forward.ariaDisabled !== "true") forward.click();
    });
    const { C, D, H, S } = await cards(page);
    assert.deepEqual([C, D, H, S], ["KC", "KD", "KH", "KS"]);
  });
}

test("with the engine, every board is playable", { skip }, async (context) => {
  const boards = ["x", "y", "z"].map((id) => ({ ...KINGS_ON_JACKS, id }));
  const page = await openBoards(context, "", boards, { pageFlags, hash: "#seed=z" });
  assert.equal(await page.textContent("#deal-name"), "Board z");
  assert.match(await page.textContent("#embedded"), /^Every winnable deal/);
  assert.match(await ask(page), /^Hint/);
});
