// The figures, charts and settings of the run.
import { byId, make } from "./dom.js";
import { TIERS } from "./lists.js";
import { grouped } from "./words.js";

/** @import { Rules } from "./rules.js" */
/** @typedef {{ first?: number }} Grading With the cuts between tiers, which the family describes. */
/**
 * @typedef {object} Report What `page/report.rs` embeds.
 * @property {string} command
 * @property {Grading | null} grading
 * @property {boolean} has_proved Whether the run looked for unwinnable deals.
 * @property {boolean} by_command Whether the game's own command dealt them, from seeds.
 * @property {[string, string][] | null} ranges Of seeds, unless they are many. Null for other ids.
 * @property {Record<"deals" | "proved" | "unwinnable" | "unproved" | "median_positions", number>} stats
 * @property {number | null} wall_seconds
 * @property {[number, number][]} histogram
 * @property {Record<string, import("./lists.js").List>} lists
 */

/** A manifest holds no paths, so its command calls the user's own files by these names. */
const PLACEHOLDERS = {
  "SEEDS.txt": "a file of the seeds that were vetted",
  "BOARDS.jsonl": "the file of boards that was vetted",
  COMMAND: "the command with which your game deals",
  "GAME.json": "the game’s file",
  "STRATEGY.json": "the strategy’s file",
};

/** @param {string} id @param {[string, number][]} bars */
function drawBars(id, bars) {
  const longest = Math.max(1, ...bars.map(([, count]) => count));
  const row = (/** @type {[string, number]} */ [label, count]) => {
    const bar = make("i");
    bar.style.width = `max(${count ? 2 : 0}px, ${(100 * count) / longest}%)`;
    return make(
      "div",
      { role: "listitem" },
      make("span", {}, label),
      bar,
      make("span", {}, grouped(count)),
    );
  };
  byId(id).replaceChildren(...bars.map(row));
}

/** Bins that end at 10, 30, 100, 300 and so on. @param {[number, number][]} histogram @returns {[string, number][]} */
function binned(histogram) {
  /** @type {[string, number][]} */
  const bars = [];
  const end = (/** @type {number} */ bin) => (bin % 2 ? 3 : 1) * 10 ** (1 + (bin >> 1));
  for (const [positions, deals] of histogram) {
    while (bars.length === 0 || positions > end(bars.length - 1)) {
      bars.push([
        `${bars.length ? grouped(end(bars.length - 1) + 1) : 0}–${grouped(end(bars.length))}`,
        0,
      ]);
    }
    bars[bars.length - 1][1] += deals;
  }
  return bars;
}

/** @param {string} command */
function showCommand(command) {
  const meanings = Object.entries(PLACEHOLDERS)
    .filter(([name]) => command.split(" ").includes(name))
    .map(([name, meaning]) => `${name} stands for ${meaning}.`);
  const flags = command.split(/ (?=--|#)/).flatMap((flag) => [" ", make("span", {}, flag)]);
  byId("command").replaceChildren(...flags.slice(1));
  byId("copy").onclick = async () => {
    getSelection()?.selectAllChildren(byId("command"));
    const isCopied = await navigator.clipboard?.writeText(command).then(
      () => true,
      () => false,
    );
    byId("copied").textContent = isCopied
      ? "Copied."
      : "It is selected; copy it with your keys or menu.";
  };
  byId("command-note").textContent = ["This makes the list again.", ...meanings].join(" ");
}

/** @param {Report} report @param {Rules} rules */
export function showReport(report, rules) {
  const { command, grading, stats, wall_seconds: seconds, histogram } = report;
  byId("report").hidden = byId("figures").hidden = false;
  const figures = [
    ["Proved winnable", grouped(stats.proved)],
    ...(report.has_proved ? [["Unwinnable", grouped(stats.unwinnable)]] : []),
    ["Unproved", grouped(stats.unproved)],
    ["Median positions", grouped(stats.median_positions)],
    ...(seconds === null
      ? []
      : [["Wall time", `${seconds.toLocaleString("en", { maximumSignificantDigits: 3 })} s`]]),
  ];
  byId("figures").append(
    ...figures.map(([name, figure]) =>
      make("div", {}, make("dt", {}, name), make("dd", {}, figure)),
    ),
  );
  byId("complete-search").hidden = !report.has_proved;
  byId("no-complete-search").hidden = report.has_proved;
  showCommand(command);
  drawBars("positions-chart", binned(histogram));
  byId("tiers").hidden = !grading;
  if (grading) showTiers(grading, report, rules);
}

/** Why a winnable deal may have no tier. @param {Grading} grading */
export const noTierSentences = ({ first }) =>
  first
    ? ` The run wanted only ${grouped(first)} of each tier, so its list keeps the tiers of just those.`
    : " A deal has no tier if the search that grades it ran out first.";

/** @param {Grading} grading @param {Report} report @param {Rules} rules */
function showTiers(grading, { lists, stats }, rules) {
  /** @type {[string, number][]} */
  const bars = TIERS.map((tier) => [tier, lists[tier].count]);
  const others = bars.reduce((left, [, count]) => left - count, stats.proved);
  // Under a cap, the counts say nothing of the deals.
  if (!grading.first) drawBars("tiers-chart", others ? [...bars, ["no tier", others]] : bars);
  byId("tiers-note").textContent =
    `${rules.describeTiers(grading)}${others ? noTierSentences(grading) : ""} ` +
    "Tiers are model-labelled: they come from programs, and have not been checked against people.";
}
