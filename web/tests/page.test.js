// The page that the binary writes, in Chromium. One process runs them all, to share one browser.
import "./page/flows.js";
import "./page/trouble.js";
import "./page/play.js";
import "./page/keeping.js";
import "./page/layout.js";
import "./page/report.js";
import "./page/engine.js";
import "./page/calendar.js";
import "./page/families.js";
import "./page/removing.js";
import "./page/touch.js";
import "./page/charts.js";
