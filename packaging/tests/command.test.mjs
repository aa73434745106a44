// The npm command. It runs in a project that has the package installed.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

const command = resolve("node_modules/dealvet/command.mjs");
const timeout = 30_000;

function start(t, words, cwd) {
  const child = spawn(words[0], words.slice(1), { cwd, detached: true, timeout });
  t.after(() => child.exitCode ?? child.signalCode ?? process.kill(-child.pid, "SIGKILL"));
  t.after(() => fs.rmSync(cwd, { recursive: true }));
  return child;
}

for (const [whom, sign] of [
  ["it alone", 1],
  ["its whole group", -1],
]) {
  test(`a SIGINT to ${whom}, in a terminal, saves the work and ends the run`, async (t) => {
    const cwd = fs.mkdtempSync(join(tmpdir(), "dealvet-"));
    const terminal = ["--import", "data:text/javascript,process.stderr.isTTY = true"];
    const vet = "vet --seeds 1-1000m --exceptions-only --jobs 1 --details all.jsonl".split(" ");
    const child = start(t, [process.execPath, ...terminal, command, ...vet], cwd);
    const ended = once(child, "exit");
    const hasBegun = (name) => fs.statSync(join(cwd, name), { throwIfNoEntry: false })?.size > 1e4;
    while (!fs.readdirSync(cwd).some(hasBegun) && child.exitCode === null) await sleep(20);
    process.kill(sign * child.pid, "SIGINT");
    assert.deepEqual(await ended, [null, "SIGINT"]);
    assert.ok(fs.existsSync(join(cwd, "winnable.json.checkpoint")));
  });
}

test("on Windows, Ctrl-C leaves dealvet to finish saving", async (t) => {
  const cwd = fs.mkdtempSync(join(tmpdir(), "dealvet-"));
  const folder = join(cwd, "bin", `win32-${process.arch}`);
  fs.mkdirSync(folder, { recursive: true });
  const slowSave = "#!/bin/sh\necho saving; sleep 1; exit 130\n";
  fs.writeFileSync(join(folder, "dealvet.exe"), slowSave, { mode: 0o755 });
  fs.cpSync(command, join(cwd, "command.mjs"));
  const windows = 'data:text/javascript,Object.defineProperty(process,"platform",{value:"win32"})';
  const child = start(t, [process.execPath, "--import", windows, "command.mjs"], cwd);
  await once(child.stdout, "data");
  child.kill("SIGINT");
  assert.deepEqual(await once(child, "exit"), [130, null]);
});
