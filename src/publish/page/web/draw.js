// Draws a session.
import { byId, make } from "./dom.js";
import { HOME, RANKS, SUITS, cardsAt, isColumn, isRed, isWon, placesOf } from "./rules.js";
import { SUIT_WORDS, cardName, counted, placeName } from "./words.js";

/** @import { Session } from "./session.js" */

/** The selector after each asks for a plain glyph, not an emoji. @type {Record<string, string>} */
const GLYPHS = { C: "♣\ufe0e", D: "♦\ufe0e", H: "♥\ufe0e", S: "♠\ufe0e" };
const SLIDE = { duration: 170, easing: "ease-out" };

/** @param {string} card @param {string} where @param {number} count from it to the top @param {boolean} isHeld */
function cardButton(card, where, count, isHeld) {
  const glyph = GLYPHS[card[1]];
  return make(
    "button",
    {
      class: `card${isRed(card[1]) ? " red" : ""}${isHeld ? " held" : ""}`,
      "data-card": card,
      "data-count": `${count}`,
      "aria-label": `${cardName(card)}, ${where}${count > 1 ? `, under ${counted(count - 1, "card")}` : ""}`,
      "aria-pressed": `${isHeld}`,
      tabindex: count > 1 ? "-1" : "0",
    },
    make(
      "span",
      { class: "corner" },
      make("span", {}, card[0] === "T" ? "10" : card[0]),
      make("span", {}, glyph),
    ),
    make("span", { class: "pip" }, glyph),
  );
}

/** @param {string} place @param {string} name @param {string} mark shown when empty @param {string[]} cards @param {number} held */
function pile(place, name, mark, cards, held) {
  const buttons = cards.map((card, i) =>
    cardButton(card, name, cards.length - i, cards.length - i <= held),
  );
  const slot = make("button", { class: "slot", "aria-label": `${name}, empty` }, mark);
  return make(
    "div",
    { class: "pile", "data-place": place, role: "group", "aria-label": name },
    ...(cards.length ? buttons : [slot]),
  );
}

/** @param {Session} session */
function drawPiles({ game, table, held }) {
  const piles = (/** @type {string[]} */ places) =>
    places.map((place) => {
      const mark = !isColumn(place) ? place : game.empty_column === "kings-only" ? "K" : "";
      return pile(
        place,
        placeName(place),
        mark,
        cardsAt(table, place),
        held?.from === place ? held.count : 0,
      );
    });
  const foundations = SUITS.map((suit) => {
    const top = table.home[suit] ? [RANKS[table.home[suit] - 1] + suit] : [];
    const foundation = pile(HOME, `${SUIT_WORDS[suit]} foundation`, GLYPHS[suit], top, 0);
    foundation.dataset.suit = suit;
    return foundation;
  });
  byId("table").style.setProperty("--columns", `${game.columns}`);
  byId("top-row").replaceChildren(...piles(placesOf(table).slice(game.columns)), ...foundations);
  byId("columns").replaceChildren(...piles(placesOf(table).slice(0, game.columns)));
}

/** @param {string} selector @returns {HTMLElement[]} */
export const onTable = (selector) => Array.from(byId("table").querySelectorAll(selector));

/** Redraws the piles, keeping the keyboard's place and sliding each card from where it was. @param {Session} session */
function redrawPiles(session) {
  const focused = onTable(".pile").findIndex((element) => element.contains(document.activeElement));
  const where = (/** @type {HTMLElement} */ card) => card.parentElement?.dataset.place;
  const before = new Map(
    onTable(".card").map((card) => [
      card.dataset.card,
      { place: where(card), box: card.getBoundingClientRect() },
    ]),
  );
  drawPiles(session);
  const last = onTable(".pile")[focused]?.lastElementChild;
  if (last instanceof HTMLElement) last.focus({ preventScroll: true });
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const card of onTable(".card")) {
    const [old, now] = [before.get(card.dataset.card), card.getBoundingClientRect()];
    if (!old || old.place === where(card)) continue;
    const from = `translate(${old.box.x - now.x}px, ${old.box.y - now.y}px)`;
    card.animate({ transform: [from, "none"], zIndex: [1, 1] }, SLIDE);
  }
}

/** @param {Session} session @param {boolean} isRunning whether the solution is playing by itself */
export function draw(session, isRunning) {
  const { shown, proof } = session;
  const moves = session.history.length - 1;
  redrawPiles(session);
  byId("message").textContent = session.message;
  byId("message").classList.toggle("warning", session.isWarning);
  byId("move-count").textContent =
    shown === null ? counted(moves, "move") : `Move ${shown} of ${proof.length}`;
  byId("play-controls").hidden = shown !== null;
  byId("solution-controls").hidden = shown === null;
  byId("undo").toggleAttribute("disabled", moves === 0);
  byId("back").toggleAttribute("disabled", shown === 0);
  byId("forward").toggleAttribute("disabled", shown === proof.length);
  byId("run").textContent = isRunning ? "Pause" : "Play";
  byId("win").hidden = shown !== null || !isWon(session.table);
  byId("win-count").textContent = `in ${counted(moves, "move")}`;
}
