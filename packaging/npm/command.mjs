#!/usr/bin/env node
// Runs this machine's build of dealvet, and ends as that does.

import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const platform = `${process.platform}-${process.arch}`;
const isWindows = process.platform === "win32";
const name = isWindows ? "dealvet.exe" : "dealvet";
const program = fileURLToPath(new URL(`bin/${platform}/${name}`, import.meta.url));
if (!existsSync(program)) {
  console.error(`error: this package has no dealvet for ${platform}; build one with Rust`);
  process.exit(2);
}

for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  // Ctrl-C reaches both processes, and dealvet does not mind hearing it twice. On Windows it is the
  // only kind of signal, and `kill` would end dealvet before it had saved its work.
  process.on(signal, () => isWindows || child.kill(signal));
}
const child = spawn(program, process.argv.slice(2), { stdio: "inherit" });
child.on("error", ({ message }) => {
  console.error(`error: cannot run ${program}: ${message}`);
  process.exit(2);
});
child.on("exit", (code, signal) => {
  process.exitCode = code ?? 2;
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
});
