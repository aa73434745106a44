#!/usr/bin/env node
// Makes a plain function the dealer: --deal-with "dealvet-dealer FILE [FUNCTION]"

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

/** @param {string} message @returns {never} */
function stop(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

/**
 * A seed as an exported module gives it, since many generators shuffle 5 and "5" differently.
 * @param {string} line
 */
function seedOf(line) {
  return /^(0|[1-9]\d*)$/.test(line) && Number.isSafeInteger(Number(line)) ? Number(line) : line;
}

const [file, name = "deal", ...extra] = process.argv.slice(2);
if (!file || file.startsWith("-") || extra.length) {
  stop('give a file, and its function unless that is deal: --deal-with "dealvet-dealer game.mjs"');
}

// Only boards may reach dealvet, so whatever the game prints goes to standard error.
const send = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

const game = await import(pathToFileURL(file).href).catch((error) =>
  stop(`${file} does not load in Node.js: ${error}`),
);
// A CommonJS file's exports may be only under `default`.
const exported = { ...game.default, ...game };
if (typeof exported[name] !== "function") {
  const others = Object.keys(exported).filter((key) => typeof exported[key] === "function");
  const choice = others.length ? `name one of these after it: ${others.join(", ")}` : "export one";
  stop(`${file} exports no function called ${name}; ${choice}`);
}

for await (const line of createInterface({ input: process.stdin })) {
  const seed = seedOf(line);
  try {
    const board = JSON.stringify(await exported[name](seed));
    if (!board) throw new Error("it returned nothing; return the deal's piles");
    await new Promise((sent) => send(`${board}\n`, sent));
  } catch (error) {
    console.error(error);
    stop(`${name}(${JSON.stringify(seed)}) in ${file} failed: ${error}`);
  }
}
// The game may have started a timer, which would keep Node.js running.
process.exit(0);
