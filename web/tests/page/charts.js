// What the report tells someone who has not read the manual. These run in each browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { read } from "../dealvet.js";
import { open, shows } from "./browser.js";

/** Each bar's label, its count, and how wide it is drawn. */
const bars = (page, chart) =>
  page.$$eval(`${chart} > div`, (rows) =>
    rows.map(({ children: [label, bar, count] }) => [
      label.textContent,
      Number(count.textContent),
      bar.getBoundingClientRect().width,
    ]),
  );

async function answers(page, query, sentence) {
  await page.fill("#search", query);
  await shows(page, "#seeds-note", sentence);
}

test("the charts draw the run's counts, and the report explains them", async (context) => {
  const page = await open(context, "--game klondike --draw 1 --seeds 1-12 --grade");
  const { tiers } = JSON.parse(read("winnable.json"));
  const [tierBars, effort] = [
    await bars(page, "#tiers-chart"),
    await bars(page, "#positions-chart"),
  ];
  assert.deepEqual(
    tierBars.map(([label, count]) => [label, count]),
    Object.entries(tiers).map(([tier, seeds]) => [tier, seeds.length]),
  );
  assert.equal(
    effort.reduce((sum, [, count]) => sum + count, 0),
    12,
  );
  for (const chart of [tierBars, effort]) {
    const [, most, widest] = chart.toSorted((one, other) => other[1] - one[1])[0];
    assert.ok(widest > 50);
    for (const [, count, width] of chart) assert.ok(Math.abs(width - (widest * count) / most) < 1);
  }
  const words = await page.innerText("#report");
  for (const fact of [
    /every card known/,
    /leave out the complete search/,
    /A hard deal can be won/,
  ])
    assert.match(words, fact);
});

test("a look-up is answered in a sentence", async (context) => {
  const page = await open(context, "--dealer microsoft --seeds 11980-11990,1000000 --prove");
  await answers(page, "11,982", "Seed 11982 is unwinnable.");
  await answers(page, "1M", "Seed 1000000 is winnable.");
  await answers(page, "2m", "2000000 was not vetted; this run covers 11,980 to 11,990 and");
  await answers(page, "abc", "“abc” is not a seed.");
});

test("a --want list gives a seed's tier, or says why it cannot", async (context) => {
  const page = await open(context, "--grade --want 1", { pageFlags: "--deals 4" });
  const { winnable, tiers } = JSON.parse(read("winnable.json"));
  const others = winnable.filter((seed) => !Object.values(tiers).flat().includes(seed));
  await answers(page, `${others[0]}`, /is winnable, and (easy|medium|hard)\./);
  await answers(page, `${others[1]}`, "has no tier here. The run wanted only 1 of each tier");
});

test("the page names changed cells, and claims no search that was not made", async (context) => {
  const page = await open(context, "--cells 2 --seeds 1-3");
  assert.equal(await page.textContent("h1"), "FreeCell with 2 cells");
  assert.doesNotMatch(await page.textContent("#filter"), /unwinnable/);
  assert.match(await page.innerText("#report"), /This run made no such search/);
});
