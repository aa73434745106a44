// The main flows again, in Firefox. The first import chooses the browser.
import "./page/use-firefox.js";
import "./page/flows.js";
import "./page/families.js";
import "./page/charts.js";
