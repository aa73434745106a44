// Turns taps and keys into actions.
import { byId } from "./dom.js";
import { listenForDrags } from "./drag.js";
import { focusTable, onTable } from "./draw.js";

/** @import { Player } from "./player.js" */

/** Moves the keyboard's place: across the piles, or along a column. @param {string} key */
function moveFocus(key) {
  const [piles, focused] = [onTable(".pile:not(.covered, :empty)"), document.activeElement];
  const at = piles.findIndex((element) => element.contains(focused));
  const across = (/** @type {number} */ by) =>
    piles[(at + by + piles.length) % piles.length].lastElementChild;
  const next = {
    ArrowLeft: across(-1),
    ArrowRight: across(1),
    ArrowUp: focused?.previousElementSibling,
    ArrowDown: focused?.nextElementSibling,
  }[key];
  if (next instanceof HTMLElement) next.focus();
}

/** A key that could mean several places goes from one to the next. @param {Player} player @param {string[]} places */
function choosePlace(player, places) {
  if (places.length === 1) return player.act((session) => session.press(places[0]));
  const tops = places.flatMap((place) => onTable(`[data-place="${place}"] > :last-child`));
  const at = tops.findIndex((top) => top === document.activeElement);
  tops[(at + 1) % tops.length].focus();
}

/** @param {Player} player @param {MouseEvent} event */
function onTap(player, { target }) {
  if (!(target instanceof Element)) return;
  const place = target.closest(".pile")?.getAttribute("data-place");
  const count = Number(target.closest(".card")?.getAttribute("data-count") ?? 1);
  if (place) player.act((session) => session.tap(place, count));
}

/** @param {Player} player @param {KeyboardEvent} event */
function onKey(player, event) {
  const { target, key } = event;
  if (!(target instanceof Element) || target.matches("input, select") || event.altKey) return;
  const isCommand = event.ctrlKey || event.metaKey;
  const isShowing = player.session.shown !== null;
  const name = key.toLowerCase();
  const places = player.session.placesFor(name);
  if (name === (isCommand ? "y" : "r")) byId("redo").click();
  else if (isCommand && name === "z") byId(event.shiftKey ? "redo" : "undo").click();
  else if (isCommand) return;
  else if (name === "u") byId("undo").click();
  else if (key === "?") byId("hint").click();
  else if (isShowing && key === "ArrowLeft") byId("back").click();
  else if (isShowing && key === "ArrowRight") byId("forward").click();
  else if (isShowing && key === "Escape") byId("hide-solution").click();
  else if (key.startsWith("Arrow") && target.closest(".pile")) moveFocus(key);
  else if (key === "Escape") player.act((session) => session.putBack());
  else if (places.length > 0) choosePlace(player, places);
  else return;
  event.preventDefault();
}

/** @param {Player} player */
export function listen(player) {
  /** @type {Record<string, () => unknown>} */
  const buttons = {
    undo: () => player.act((session) => session.undo()),
    redo: () => player.act((session) => session.redo()),
    restart: () => player.act((session) => session.restart()),
    "new-game": () => player.newGame(),
    "play-again": () => player.newGame(),
    hint: () => player.hint(),
    rewind: () => player.rewind(),
    "show-solution": () => player.showSolution(),
    "hide-solution": () => player.act((session) => session.closeSolution()),
    back: () => player.step(-1),
    run: () => player.playOrPause(),
    forward: () => player.step(1),
  };
  for (const [id, action] of Object.entries(buttons)) {
    byId(id).addEventListener("click", () => {
      if (byId(id).getAttribute("aria-disabled") === "true") return;
      action();
      if (id === "restart" || id === "new-game") focusTable();
    });
  }
  byId("table").addEventListener("click", (event) => onTap(player, event));
  document.addEventListener("keydown", (event) => onKey(player, event));
  listenForDrags(player);
  for (const event of ["storage", "pageshow"]) addEventListener(event, () => player.catchUp());
}
