// A calendar's page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, dealvet, embedded, read } from "../dealvet.js";
import { cards, chips, message, press, shows, typeMoves, visit } from "./browser.js";

function openCalendar(context, now, hash) {
  dealvet("vet --autoplay opposite-colour --seeds 1-9");
  dealvet("calendar winnable.json --from 2027-01-01 --days 5 --shuffle 1 --out days.json");
  dealvet("page days.json --deals 3");
  return visit(context, { now, hash });
}

test("it opens on today's deal, and offers only earlier days", async (context) => {
  // The tab is in Tokyo, where it is the 4th already.
  const page = await openCalendar(context, "2027-01-03T23:30Z");
  const { days } = JSON.parse(read("days.json"));
  const { columns } = answer(`deal ${days["2027-01-03"].seed} --json`);
  assert.equal(await page.textContent("#deal-name"), "Today, 2027-01-03");
  assert.equal((await cards(page))[1], columns[0].join(" "));
  assert.deepEqual(await chips(page), ["2027-01-03 today", "2027-01-02", "2027-01-01"]);

  await page.getByRole("link", { name: "2027-01-01" }).tap();
  await shows(page, "#deal-name", "2027-01-01");
  for (let game = 0; game < 8; game++) {
    await press(page, "New game");
    assert.match(page.url(), /#date=2027-01-0[123]$/);
  }
  await page.evaluate(() => (location.hash = "date=2027-01-04"));
  await shows(page, "#message", "2027-01-04 has not come yet");
  await page.evaluate((seed) => (location.hash = `seed=${seed}`), days["2027-01-05"].seed);
  await shows(page, "#message", "is not the deal of any day so far");
  assert.equal(await page.textContent("#deal-name"), "Today, 2027-01-03");
});

test("a page that is left open offers the next day when that comes", async (context) => {
  const page = await openCalendar(context, "2027-01-01T23:00Z");
  await wake(page, "2027-01-02T00:00Z");
  assert.deepEqual(await chips(page), ["2027-01-02 today", "2027-01-01"]);
});

/** The clock jumps and no timer runs, as on a device that slept. */
async function wake(page, time) {
  await page.clock.setFixedTime(time);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
}

test("a tab that waits on tomorrow's link gets that deal at midnight", async (context) => {
  const page = await openCalendar(context, "2027-01-01T23:00Z", "#date=2027-01-02");
  assert.match(await message(page), /has not come yet/);
  await wake(page, "2027-01-02T07:00Z");
  await shows(page, "#deal-name", "Today, 2027-01-02");
  assert.match(await message(page), /^Tap a card/);
});

test("one that is being played keeps its game, and its link to today works", async (context) => {
  const page = await openCalendar(context, "2027-01-01T23:00Z", "#date=2027-01-02");
  await page.keyboard.type("1a");
  await wake(page, "2027-01-02T07:00Z");
  assert.equal(await page.textContent("#deal-name"), "2027-01-01");
  await page.getByRole("link", { name: "2027-01-02" }).tap();
  await shows(page, "#deal-name", "Today, 2027-01-02");
});

test("a win in another tab is marked", async (context) => {
  const page = await openCalendar(context, "2027-01-02T12:00Z");
  const other = await page.context().newPage();
  await other.goto(`${page.url()}#date=2027-01-01`);
  await typeMoves(other, embedded().deals[0].proof);
  await shows(page, "#seeds", "2027-01-01 won");
});

test("before its first day there is nothing to play", async (context) => {
  const page = await openCalendar(context, "2026-12-31T12:00Z");
  assert.match(await page.textContent("#embedded"), /outside this calendar.*until 2027-01-01/);
  assert.deepEqual([await page.isHidden("#play"), await chips(page)], [true, []]);
});

test("after its last day it says so, and offers that day's deal", async (context) => {
  const page = await openCalendar(context, "2027-01-06T12:00Z");
  assert.match(await message(page), /Today is outside this calendar/);
  assert.equal(await page.textContent("#deal-name"), "2027-01-05");
  assert.ok(await page.isHidden("#show-solution"));
});
