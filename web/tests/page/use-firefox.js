// Import this before any test, since `browser.js` starts its browser as it loads.
process.env.BROWSER_UNDER_TEST = "firefox";
