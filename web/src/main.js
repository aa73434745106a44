// Starts the page.
import { DayShelf, onNewDay } from "./days.js";
import { byId } from "./dom.js";
import { layTable } from "./draw.js";
import { Engine } from "./engine.js";
import { showReport } from "./report.js";
import { SeedShelf } from "./seeds.js";
import { Stage } from "./stage.js";
import { counted } from "./words.js";

/** @import { Game, Rules } from "./rules.js" */
/**
 * @typedef {object} Embedded What `page/mod.rs` puts in the page.
 * @property {string} title
 * @property {Game} game
 * @property {string | object | null} dealer
 * @property {import("./session.js").Deal[]} deals
 * @property {import("./report.js").Report} [report] A manifest's page has this,
 * @property {import("./days.js").Day[]} [days] and a calendar's has these.
 * @property {string | null} wasm The engine, in base64.
 */

/** `page.html` calls this. @param {(game: Game) => Rules} rulesOf from the game's family */
export async function startPage(rulesOf) {
  /** @type {Embedded} */
  const embedded = JSON.parse(byId("data").textContent ?? "");
  const { title, game, dealer, deals, report, days = [], wasm } = embedded;
  const rules = rulesOf(game);
  const engine = wasm ? new Engine(wasm, rules, dealer) : null;
  const shelf = report
    ? new SeedShelf(report, dealer, deals, engine)
    : new DayShelf(rules, days, deals);
  const what = report ? counted(report.stats.deals, "deal") : counted(days.length, "daily deal");
  const shuffler = typeof dealer === "string" ? `the ${dealer} dealer` : "the game's own shuffle";
  const source = dealer || report?.by_command ? shuffler : "your own boards";
  byId("title").textContent = title;
  byId("subtitle").textContent = `${what} from ${source}, vetted by dealvet`;
  byId("embedded").textContent = shelf.summary();
  layTable(rules);
  if (report) showReport(report, rules);
  shelf.showList();

  const stage = new Stage(rules, shelf, engine);
  if (shelf instanceof DayShelf) {
    onNewDay(() => stage.refresh());
    for (const event of ["storage", "pageshow"]) addEventListener(event, () => shelf.markAll());
  }
  addEventListener("hashchange", () => stage.visit(location.hash));
  // Left to the browser, a link to this very address would do nothing, and one in an `srcdoc`
  // frame would load the page around it.
  byId("seeds").addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    stage.visit(link.hash);
  });
  if ((await stage.follow(location.hash)) && location.hash)
    byId("play").scrollIntoView({ block: "nearest" });
}
