// Runs the binary that DEALVET names (by default, the release build) in an empty folder.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const project = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const binary = resolve(process.env.DEALVET ?? project("target/release/dealvet"));
export const ENGINE = process.env.DEALVET_ENGINE && resolve(process.env.DEALVET_ENGINE);
export const NO_ENGINE = !ENGINE && "DEALVET_ENGINE does not name the engine's .wasm file";
const folder = mkdtempSync(join(tmpdir(), "dealvet-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const path = (name) => join(folder, name);
export const read = (name) => readFileSync(path(name), "utf8");
export const write = (name, text) => writeFileSync(path(name), text);
export const run = (program, words, input) =>
  execFileSync(program, words, { cwd: folder, input, encoding: "utf8", stdio: "pipe" });
const wordsOf = (line) => (Array.isArray(line) ? line : line.trim().split(/ +/));
export const dealvet = (line, input) => run(binary, wordsOf(line), input);

/** What a command prints as JSON, whatever its exit status. */
export const answer = (line, input) =>
  JSON.parse(spawnSync(binary, wordsOf(line), { cwd: folder, input }).stdout);

/** The data in a page. */
export const embedded = (page = read("index.html")) =>
  JSON.parse(page.match(/id="data">(.*)<\/script>/)[1]);

export const HOSTILE = `</script><img src=x onerror="window.hacked=1"> @@ */ """ \\ \u2028 \${x} 🂡`;

/** Writes a design file with these changes, and gives the flag that names it. */
export function design(name, suit) {
  const file = JSON.parse(readFileSync(project("tests/data/two-step.cardz"), "utf8"));
  file.name = name;
  file.depots[1].acceptRule.suit = suit;
  write(`${suit}.cardz`, JSON.stringify(file));
  return `--game ${suit}.cardz`;
}
