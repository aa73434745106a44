// The main flows again, in Firefox.
process.env.BROWSER_UNDER_TEST = "firefox";
await import("./page/flows.js");
await import("./page/families.js");
await import("./page/charts.js");
