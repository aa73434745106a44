// Makes one npm package of all the archives in a folder: node pack.mjs VERSION FOLDER

import { execFileSync, execSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const [version, out] = process.argv.slice(2);
const work = fs.mkdtempSync(join(tmpdir(), "dealvet-"));
const staged = join(work, "package");
const own = (/** @type {string} */ path) => new URL(path, import.meta.url);

/**
 * Takes the command out of an archive, and gives the folder with its engine.
 * @param {string} archive
 */
function unpack(archive) {
  execFileSync("tar", ["-xzf", "-"], { cwd: work, input: fs.readFileSync(join(out, archive)) });
  const name = archive.replace(".tar.gz", "");
  const platform = name.replace(`dealvet-${version}-`, "");
  const program = platform.startsWith("win32") ? "dealvet.exe" : "dealvet";
  fs.cpSync(join(work, name, program), join(staged, "bin", platform, program));
  return join(work, name, "engine");
}

/**
 * Bundlers each find a `.wasm` file in their own way, or not at all. So it goes inside the module.
 * @param {string} engine
 */
function moduleWithEngine(engine) {
  const beside = 'new URL("dealvet_engine.wasm", import.meta.url)';
  const module = fs.readFileSync(join(engine, "dealvet.mjs"), "utf8");
  if (!module.includes(beside)) throw new Error("dealvet.mjs finds its .wasm in some new way");
  const inside = module.replace(beside, "ownWasm()");
  const wasm = fs.readFileSync(join(engine, "dealvet_engine.wasm"), "base64");
  // Uint8Array.from would take many times as long as this loop.
  return `${inside}
function ownWasm() {
  const text = atob("${wasm}");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
`;
}

const isArchive = (/** @type {string} */ name) =>
  name.startsWith(`dealvet-${version}-`) && name.endsWith(".tar.gz");
const [engine] = fs.readdirSync(out).filter(isArchive).sort().map(unpack);
const manifest = { ...JSON.parse(fs.readFileSync(own("package.json"), "utf8")), version };
fs.writeFileSync(join(staged, "package.json"), JSON.stringify(manifest, null, 2));
fs.writeFileSync(join(staged, "dealvet.mjs"), moduleWithEngine(engine));
fs.cpSync(join(engine, "dealvet.d.mts"), join(staged, "dealvet.d.mts"));
for (const name of ["command.mjs", "dealer.mjs", "check.mjs", "check.d.mts"]) {
  fs.cpSync(own(name), join(staged, name));
}
for (const name of ["README.md", "LICENSE"]) fs.cpSync(own(`../../${name}`), join(staged, name));

const packed = execSync("npm pack --silent", { cwd: staged, encoding: "utf8" }).trim();
fs.cpSync(join(staged, packed), join(out, packed));
fs.rmSync(work, { recursive: true });
