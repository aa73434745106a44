// The report, and the list of seeds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HOSTILE, dealvet, design, read, run, write } from "../dealvet.js";
import { KINGS_ON_JACKS, address, chips, message, open, openBoards } from "./browser.js";
import { press, shows, visit } from "./browser.js";

const GRADED = "--dealer microsoft --seeds 11975-11990 --grade";
const boards = (count) =>
  Array.from({ length: count }, (_, i) => ({ ...KINGS_ON_JACKS, id: `day-${i}` }));

test("the report has the run's figures, and a new game is a proved one", async (context) => {
  const page = await open(context, GRADED, { hash: "#seed=11982", pageFlags: "--deals 9" });
  const { winnable } = JSON.parse(read("winnable.json"));
  assert.match(await message(page), /11982 is unwinnable/);
  assert.equal(await page.textContent("#command"), `dealvet vet ${GRADED}`);
  assert.match(
    await page.textContent("#figures"),
    /Proved winnable15Unwinnable1Unproved0Median positions\d+Wall time/,
  );
  assert.match(await page.textContent("#embedded"), /9 playable deals, of 15/);
  for (let game = 0; game < 10; game++) {
    await press(page, "New game");
    assert.ok(winnable.includes(Number(new URL(page.url()).hash.split("=")[1])));
  }
});

test("a seed is found whatever the filter, with its verdict and tier", async (context) => {
  const page = await open(context, GRADED);
  const { tiers } = JSON.parse(read("winnable.json"));
  await page.selectOption("#filter", "medium");
  assert.deepEqual(
    await chips(page),
    tiers.medium.map((seed) => `${seed} medium`),
  );
  await page.fill("#search", `${tiers.easy[0]}`);
  assert.deepEqual(await chips(page), [`${tiers.easy[0]} winnable, easy`]);
  await page.fill("#search", "#011,982");
  assert.deepEqual(await chips(page), ["11982 unwinnable"]);
});

test("#seed=007 is seed 7, unless a board has that very id", async (context) => {
  const page = await open(context, "--seeds 6-7", { hash: "#seed=007" });
  assert.equal(await page.textContent("#deal-name"), "Seed 7");
  assert.match(await message(page), /^Tap a card/);
  const named = [7, "007"].map((id) => ({ ...KINGS_ON_JACKS, id }));
  const other = await openBoards(context, "", named, { hash: "#seed=007" });
  assert.equal(await other.textContent("#deal-name"), "Board 007");
});

test("the filter and the list agree after Back", async (context) => {
  const page = await open(context, "--dealer microsoft --seeds 11981-11983 --prove");
  const lists = { winnable: ["11981", "11983"], unwinnable: ["11982 unwinnable"] };
  const agree = async () =>
    assert.deepEqual(await chips(page), lists[await page.inputValue("#filter")]);
  await page.getByRole("link", { name: "11983" }).tap();
  await page.selectOption("#filter", "unwinnable");
  await page.goBack();
  await shows(page, "#deal-name", "11981");
  await agree();
  write("elsewhere.html", "<p>Elsewhere</p>");
  await page.goto(address("elsewhere.html"));
  await page.goBack();
  await agree();
});

test("a search says how many it found, and not how many it shows", async (context) => {
  const page = await openBoards(context, "", boards(280), { pageFlags: "--deals 1" });
  await page.fill("#search", "day");
  assert.equal(await page.textContent("#seeds-note"), "Found 280 boards; showing 48.");
  await press(page, "Show more");
  assert.equal(await page.textContent("#seeds-note"), "Found 280 boards.");
  assert.equal(new Set(await chips(page)).size, 280);
});

test("a list that is cut short says where it stops", async (context) => {
  dealvet("vet --seeds 1-3,5-9");
  dealvet("page winnable.json --deals 1");
  // A real one takes 100,000 runs of seeds.
  const whole = '"runs":[[1,3],[5,9]],"is_cut_short":false';
  write("index.html", read("index.html").replace(whole, '"runs":[[1,3]],"is_cut_short":true'));
  const page = await visit(context);
  await shows(page, "#seeds-note", "Showing 3 of 8. This page’s winnable list stops at seed 3");
  await page.fill("#search", "7");
  await shows(page, "#seeds-note", "No seed on this page matches. This page’s winnable list stops");
});

test("a list with no winnable deal has nothing to play", async (context) => {
  const page = await open(context, "--dealer microsoft --seeds 11982 --prove");
  assert.match(await page.textContent("#embedded"), /nothing to play\.$/);
  assert.doesNotMatch(await page.innerText("main"), /--deals/);
  assert.ok(await page.isHidden("#play"));
});

/** Runs the page's command in a shell, and gives the manifest that it makes. */
async function remade(page, meanings = {}) {
  const command = await page.textContent("#command");
  const words = run("sh", ["-c", `printf '%s\\n' ${command}`])
    .trim()
    .split("\n");
  dealvet([...words.slice(1).map((word) => meanings[word] ?? word), "--out", "again.json"]);
  return read("again.json");
}

test("the command for a --boards --want list makes the same list", async (context) => {
  const page = await openBoards(context, "--want 3", boards(9));
  write("BOARDS.jsonl", read("boards.jsonl"));
  assert.match(await page.textContent("#command-note"), /BOARDS\.jsonl stands for/);
  assert.equal(await remade(page), read("winnable.json"));
});

test("the command for a --seeds-from list can be run", async (context) => {
  write("seeds.txt", Array.from({ length: 30 }, (_, i) => 90 - 3 * i).join("\n"));
  const page = await open(context, "--seeds-from seeds.txt");
  assert.equal(await remade(page), read("winnable.json"));

  write("seeds.txt", Array.from({ length: 500 }, (_, i) => 10 ** 15 + 2 * i).join("\n"));
  const long = await open(context, "--seeds-from seeds.txt");
  write("SEEDS.txt", read("seeds.txt"));
  assert.match(await long.textContent("#command-note"), /SEEDS\.txt stands for/);
  assert.equal(await remade(long), read("winnable.json"));
});

test("a game that deals for itself has a page, with seeds that are text", async (context) => {
  write(
    "deal.sh",
    `while read -r seed; do echo '${JSON.stringify({ ...KINGS_ON_JACKS, id: undefined })}'; done`,
  );
  const dealer = ["--deal-with", "sh deal.sh"];
  write("SEEDS.txt", "2027-01-04\nleap-day\n");
  dealvet(["vet", ...dealer, "--seeds", "leap-day,2027-01-04"]);
  dealvet(["page", "winnable.json", ...dealer]);
  const page = await visit(context, { hash: "#seed=leap-day" });
  assert.equal(await page.textContent("#deal-name"), "Seed leap-day");
  assert.match(await page.textContent("#command-note"), /COMMAND stands for/);
  assert.equal(await remade(page, { COMMAND: dealer[1] }), read("winnable.json"));
});

test("the stats of another run are left out", async (context) => {
  dealvet("vet --seeds 1-3 --budget 100000 --out other.json");
  dealvet("vet --seeds 1-3");
  write("winnable.stats.json", read("other.stats.json"));
  dealvet("page winnable.json");
  const page = await visit(context);
  assert.match(await page.textContent("#figures"), /Median positions\d+$/);
});

test("a game's name stays text", async (context) => {
  const page = await open(context, `${design(HOSTILE, "Any")} --seeds 1-3`);
  const { game } = JSON.parse(read("winnable.json"));
  assert.match(game.name, /<img src=x/);
  assert.deepEqual(
    [await page.textContent("h1"), await page.locator("img").count()],
    [game.name, 0],
  );
});
