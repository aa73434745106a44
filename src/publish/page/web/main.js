// Starts the page, and keeps the table on the deal that the address names.
import { byId } from "./dom.js";
import { Input } from "./input.js";
import { Lists, TIERS, linkTo, showSeeds } from "./lists.js";
import { showReport } from "./report.js";
import { Session } from "./session.js";
import { counted } from "./words.js";

/** @type {import("./report.js").Run} */
const run = JSON.parse(byId("data").textContent ?? "");
const deals = new Map(run.deals.map((deal) => [deal.id, deal]));
const lists = new Lists(run.lists, run.dealer !== null);

function startTable() {
  const input = new Input(new Session(run.game, run.deals[0]), () => {
    const others = run.deals.filter((deal) => deal !== input.session.deal);
    if (others.length === 0) input.session.restart();
    else location.hash = linkTo(others[Math.floor(Math.random() * others.length)].id);
  });
  const follow = () => {
    const id = new URLSearchParams(location.hash.slice(1)).get("seed");
    const session = new Session(run.game, deals.get(id ?? "") ?? run.deals[0]);
    if (id !== null && !deals.has(id)) {
      const label = lists.labelOf(id);
      session.say(
        `Seed ${id} ${label ? `is ${label}, and is not playable here` : "is not on this page"}. This is another.`,
        true,
      );
    }
    const tier = TIERS.find((name) => lists.has(name, session.deal.id));
    byId("deal-name").textContent =
      `${run.dealer ? "Seed" : "Board"} ${session.deal.id}${tier ? ` · ${tier}` : ""}`;
    input.start(session);
    if (id !== null) byId("play").scrollIntoView({ block: "nearest" });
  };
  byId("play").hidden = byId("keys").hidden = false;
  addEventListener("hashchange", follow);
  byId("seeds").addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a"))
      byId("play").scrollIntoView({ block: "nearest" });
  });
  follow();
}

showReport(run);
showSeeds(lists, new Set(deals.keys()), run.grading !== null);
byId("embedded").textContent =
  `This page embeds ${counted(deals.size, "playable deal")}, of ${run.stats.proved.toLocaleString("en")} winnable. ` +
  `To change that, pass --deals to dealvet page.${run.is_cut_short ? " Its lists of seeds are cut short; the manifest has them all." : ""}`;
if (deals.size > 0) startTable();
