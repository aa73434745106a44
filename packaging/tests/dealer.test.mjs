// dealvet-dealer. It runs in a project that has the package installed.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

function dealer(words, source, input = "1\n") {
  if (source) writeFileSync(words[0], source);
  const options = { input, encoding: "utf8", timeout: 30_000 };
  return spawnSync("node_modules/.bin/dealvet-dealer", words, options);
}

test("a seed is a number or text, as in an exported module", () => {
  const seeds = [0, 5, "007", "2027-01-04-2", "9007199254740993", "é ♠"];
  const source = "export const deal = async (seed) => ({ seed });";
  const { stdout } = dealer(["my game.mjs"], source, seeds.join("\r\n"));
  assert.equal(stdout, seeds.map((seed) => `${JSON.stringify({ seed })}\n`).join(""));
});

test("a game may print, keep a timer, and be CommonJS", () => {
  const source = `console.log("loaded"); setInterval(() => {}, 1000);
    Object.assign(module.exports, { newGame: () => (console.log("dealing"), {}) });`;
  const { status, stdout, stderr } = dealer(["noisy.cjs", "newGame"], source);
  assert.deepEqual([status, stdout, stderr], [0, "{}\n", "loaded\ndealing\n"]);
});

test("the last line of an error names its cause", () => {
  for (const [words, source, cause] of [
    [[], "", /give a file/],
    [["missing.mjs"], "", /missing.mjs does not load/],
    [["page.mjs"], "document.title;", /does not load.*document is not defined/],
    [["other.mjs"], "export function shuffle() {}", /no function called deal.*: shuffle/],
    [["void.mjs"], "export function deal() {}", /deal\(1\).*returned nothing/],
    [["throws.mjs"], "export function deal() { throw Error('no deck'); }", /deal\(1\).*no deck/],
  ]) {
    const { status, stdout, stderr } = dealer(words, source);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr.trim().split("\n").at(-1), cause);
  }
});
