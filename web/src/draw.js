// Draws a session.
import { byId, dim, make } from "./dom.js";
import { faceDownAt, isWon, liftFault } from "./rules.js";
import { HOME, NEXT, STOCK, WASTE, cardsAt, movedCard } from "./table.js";
import { isColumn, isFoundation, isInRow, isRed } from "./table.js";
import { GLYPHS, cardName, counted, placeName, rankSign } from "./words.js";

/** @import { Rules, Spot } from "./rules.js" */
/** @import { Session } from "./session.js" */

const SLIDE = { duration: 170, easing: "ease-out" };
/** @type {Record<string, string>} */
const KINDS = { [HOME]: "foundation", [STOCK]: "stock", [NEXT]: "next", [WASTE]: "waste" };

/** @param {string} card @param {string} where @param {boolean} isHeld */
function cardFace(card, where, isHeld) {
  const glyph = GLYPHS[card[1]];
  return make(
    "button",
    {
      class: `card${isRed(card[1]) ? " red" : ""}${isHeld ? " held" : ""}`,
      "data-card": card,
      "aria-label": `${cardName(card)}, ${where}`,
      "aria-pressed": `${isHeld}`,
    },
    make("span", { class: "corner" }, make("span", {}, rankSign(card)), make("span", {}, glyph)),
    make("span", { class: "pip" }, glyph),
  );
}

/** Nothing in the page's elements says which card it is. @param {string} label */
const cardBack = (label, mark = "") =>
  make("button", { class: "card down", "aria-label": label }, mark);

/** @param {string} label @param {(Node | string)[]} marks */
const slot = (label, ...marks) => make("button", { class: "slot", "aria-label": label }, ...marks);

/** A stock whose spot has a mark shows that, since its next card is drawn elsewhere. @param {Session} session @param {Spot} spot */
function stockButton({ rules, table }, { mark }) {
  const { length } = table.stock;
  const label = `the stock, ${counted(length, "card")}`;
  if (length && mark) return slot(`${label}: turn it`, mark, make("small", {}, `${length}`));
  if (length) return cardBack(`${label}: turn it`, `${length}`);
  if (rules.turnFault(table)) return slot("the stock, empty: it cannot be turned over", "×");
  return slot("the stock, empty: turn the waste over", "↻");
}

/** @param {Session} session @param {Spot} spot @param {boolean} isCovered */
function pileButtons(session, spot, isCovered) {
  const [{ rules, table, held }, { place, mark, fan = Infinity }] = [session, spot];
  if (place === STOCK) return [stockButton(session, spot)];
  if (place === HOME) return [slot("where cards leave the table", `${mark}`)];
  const [name, cards] = [placeName(place), cardsAt(table, place).slice(-fan)];
  if (cards.length === 0)
    return isInRow(place) ? [] : [slot(`${name}, empty`, mark ?? GLYPHS[place] ?? "")];
  const hidden = faceDownAt(rules, table, place);
  return cards.map((card, i) => {
    const count = cards.length - i;
    const under = count > 1 ? `, under ${counted(count - 1, "card")}` : "";
    const where = `${name}${isCovered ? ", covered" : under}`;
    const isHeld = held?.from === place && count <= held.count;
    const button = i < hidden ? cardBack(`face down, ${name}`) : cardFace(card, where, isHeld);
    button.dataset.count = `${count}`;
    button.tabIndex = count > 1 || isCovered ? -1 : 0;
    return button;
  });
}

/** @param {string} place */
function kindOf(place) {
  if (isColumn(place)) return "column";
  if (isInRow(place)) return "in-row";
  return KINDS[isFoundation(place) ? HOME : place] ?? "cell";
}

/** @param {Session} session @param {Spot} spot */
function pile(session, spot) {
  const [{ rules, table, hint }, { place, x, y }] = [session, spot];
  const isCovered = isInRow(place) && Boolean(liftFault(rules, table, place, 1));
  const buttons = pileButtons(session, spot, isCovered);
  const element = make(
    "div",
    { class: `pile ${kindOf(place)}`, "data-place": place, role: "group" },
    ...buttons,
  );
  if (buttons.length) element.setAttribute("aria-label", placeName(place));
  element.classList.toggle("covered", isCovered);
  element.classList.toggle("instant", place === STOCK || !!rules.onlyTarget?.(table, place));
  const strips = Math.max(1, buttons.length - 1 - 0.6 * faceDownAt(rules, table, place));
  // A grid counts its lines from 1, and from -1 at the far end.
  const line = x === undefined ? undefined : x + (x < 0 ? -1 : 1);
  setProperties(element, { covered: isColumn(place) ? strips : undefined, x, y, line });
  if (place === hint?.from)
    buttons.slice(-hint.count).forEach((card) => card.classList.add("hinted"));
  else if (hint && hint.from !== STOCK) {
    const isOwnFoundation = hint.to === HOME && place === movedCard(table, hint)[1];
    if (place === hint.to || isOwnFoundation) element.lastElementChild?.classList.add("target");
  }
  return element;
}

/** @param {HTMLElement} element @param {Record<string, number | undefined>} values */
function setProperties(element, values) {
  for (const [name, value] of Object.entries(values))
    if (value !== undefined) element.style.setProperty(`--${name}`, `${value}`);
}

/** Draws what never changes: the table's shape, the rules and the keys. @param {Rules} rules */
export function layTable({ layout, sentences, keys }) {
  const { bands, across, acrossOnPhones = across, down, strips = 10 } = layout;
  setProperties(byId("table"), { wide: across, narrow: acrossOnPhones, down, strips });
  byId("table").prepend(
    ...bands.map(({ kind, spots }) => {
      const band = make("div", { class: `piles ${kind}` });
      setProperties(band, { spots: spots.length });
      return band;
    }),
  );
  byId("rules").textContent = sentences.join(" ");
  const row = (/** @type {[string[], string]} */ [names, meaning]) => {
    const caps = names.flatMap((name) => [make("kbd", {}, name), " "]);
    return make("div", {}, make("dt", {}, ...caps), make("dd", {}, meaning));
  };
  byId("key-list").prepend(...keys.filter(([names]) => names.length).map(row));
}

/** @param {string} selector @returns {HTMLElement[]} */
export const onTable = (selector) => Array.from(byId("table").querySelectorAll(selector));

/** Laying out all the cards again is slow, so a pile that has not changed stays. @param {Session} session */
function drawPiles(session) {
  onTable(".piles").forEach((band, index) =>
    session.rules.layout.bands[index].spots.forEach((spot, i) => {
      const fresh = pile(session, spot);
      if (!band.children[i]) band.append(fresh);
      else if (!band.children[i].isEqualNode(fresh)) band.children[i].replaceWith(fresh);
    }),
  );
}

/** The face-up cards, each by where it lies. A game may have several of one name. */
const cardsInSight = () =>
  new Map(
    onTable("[data-card]").map((element) => {
      const { card } = element.dataset;
      const { children, dataset } = /** @type {HTMLElement} */ (element.parentElement);
      const depth = isColumn(`${dataset.place}`) ? Array.from(children).indexOf(element) : "";
      return [`${card} ${dataset.place} ${depth}`, element];
    }),
  );

/** Redraws the piles, and slides each card that has moved from where it was. @param {Session} session */
function slidePiles(session) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return drawPiles(session);
  const before = new Map([...cardsInSight()].map(([at, it]) => [at, it.getBoundingClientRect()]));
  drawPiles(session);
  const arrivals = [...cardsInSight()].filter(([at]) => !before.delete(at));
  for (const [, card] of arrivals) {
    const [, old] = [...before].find(([at]) => at.startsWith(`${card.dataset.card} `)) ?? [];
    if (!old) continue;
    const now = card.getBoundingClientRect();
    const from = `translate(${old.x - now.x}px, ${old.y - now.y}px)`;
    card.animate({ transform: [from, "none"], zIndex: [1, 1] }, SLIDE);
  }
}

/** Redraws the piles, and keeps the keyboard's place or the nearest to it. @param {Session} session */
function redrawPiles(session) {
  const focused = onTable(".pile").findIndex((element) => element.contains(document.activeElement));
  slidePiles(session);
  if (focused < 0 || byId("table").contains(document.activeElement)) return;
  const piles = onTable(".pile");
  const inTurn = [...piles.slice(focused), ...piles];
  const top = inTurn.find((it) => it.matches(":not(.covered, :empty)"))?.lastElementChild;
  if (top instanceof HTMLElement) top.focus({ preventScroll: true });
}

/** Gives the keyboard a place where Enter does no harm. */
export function focusTable() {
  const calm = onTable(".pile:not(.instant, .covered) > :last-child");
  (calm.find((top) => top.closest(".column")) ?? calm[0]).focus({ preventScroll: true });
}

/** Par counts every move, so this counts the page's too. @param {Session} session */
function winSentences({ trail, proof }) {
  const { moves, tidyMoves } = trail.last;
  const helped = tidyMoves ? `, with the ${tidyMoves} that this page made for you` : "";
  return `in ${counted(moves + tidyMoves, "move")}${helped}.${proof ? ` Par is ${proof.length}.` : ""}`;
}

/** @param {Session} session @param {{ isRunning: boolean, hasEngine: boolean }} state `isRunning` while the solution plays by itself */
export function draw(session, { isRunning, hasEngine }) {
  const { rules, table, shown, proof, trail } = session;
  const [isPlaying, isOver, moves] = [shown === null, isWon(rules, table), trail.last.moves];
  redrawPiles(session);
  const focused = document.activeElement;
  byId("message").textContent = session.message;
  byId("message").classList.toggle("warning", session.isWarning);
  byId("move-count").textContent = isPlaying
    ? counted(moves, "move")
    : `Move ${shown} of ${proof?.length}`;
  byId("standing").textContent = rules.standing?.(table) ?? "";
  byId("unsaved").hidden = trail.isSaved;
  byId("hint").hidden = byId("hint-key").hidden = !hasEngine;
  byId("rewind").hidden = !(hasEngine && isPlaying && session.isLost && moves > 0);
  byId("show-solution").hidden = !(hasEngine || proof);
  byId("play-controls").hidden = !isPlaying;
  byId("solution-controls").hidden = isPlaying;
  dim("undo", !isPlaying || !trail.canUndo);
  dim("redo", !isPlaying || trail.undone.length === 0);
  dim("restart", !isPlaying || moves === 0);
  dim("hint", !isPlaying || isOver);
  dim("back", shown === 0);
  dim("forward", shown === proof?.length);
  byId("run").textContent = isRunning ? "Pause" : "Play";
  byId("win").hidden = !(isPlaying && isOver);
  byId("win-count").textContent = winSentences(session);
  if (focused?.closest("#play [hidden]")) focusTable();
}
