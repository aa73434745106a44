// Turns taps and keys into a session's actions.
import { byId } from "./dom.js";
import { draw, onTable } from "./draw.js";
import { HOME, placesOf } from "./rules.js";

/** @import { Session } from "./session.js" */

const MILLISECONDS_A_MOVE = 550;

/** Moves the keyboard's place: across the piles, or along a column. @param {string} key */
function moveFocus(key) {
  const [piles, focused] = [onTable(".pile"), document.activeElement];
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

export class Input {
  /** @param {Session} session @param {() => void} newGame */
  constructor(session, newGame) {
    this.session = session;
    /** Set while the solution plays by itself. @type {number | undefined} */
    this.timer = undefined;
    /** @type {Record<string, () => void>} */
    const buttons = {
      undo: () => this.session.undo(),
      restart: () => this.session.restart(),
      "new-game": newGame,
      "play-again": newGame,
      "show-solution": () => this.session.show(0),
      "hide-solution": () => this.session.closeSolution(),
      back: () => this.step(-1),
      forward: () => this.step(1),
    };
    for (const [id, action] of Object.entries(buttons))
      byId(id).addEventListener("click", () => this.act(action));
    byId("show-solution").addEventListener("click", () => byId("forward").focus());
    byId("hide-solution").addEventListener("click", () => byId("show-solution").focus());
    byId("run").addEventListener("click", () =>
      this.act(this.timer ? () => {} : () => this.runSolution()),
    );
    byId("table").addEventListener("click", (event) => this.onTap(event));
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** Anything that the player does pauses the solution. @param {() => void} action */
  act(action) {
    clearInterval(this.timer);
    this.timer = undefined;
    action();
    draw(this.session, this.timer !== undefined);
  }

  /** @param {Session} session */
  start(session) {
    this.act(() => (this.session = session));
  }

  /** @param {number} by */
  step(by) {
    this.session.show((this.session.shown ?? 0) + by);
  }

  runSolution() {
    const isAtEnd = () => this.session.shown === this.session.proof.length;
    if (isAtEnd()) this.session.show(0);
    this.timer = setInterval(() => {
      this.step(1);
      if (isAtEnd()) this.act(() => {});
      else draw(this.session, true);
    }, MILLISECONDS_A_MOVE);
  }

  /** @param {MouseEvent} event */
  onTap({ target }) {
    if (!(target instanceof Element)) return;
    const place = target.closest(".pile")?.getAttribute("data-place");
    const count = Number(target.closest(".card")?.getAttribute("data-count") ?? 1);
    if (place) this.act(() => this.session.tap(place, count));
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { target, key } = event;
    if (!(target instanceof Element) || target.matches("input, select") || event.altKey) return;
    const isCommand = event.ctrlKey || event.metaKey;
    const name = key.toLowerCase();
    if (name === (isCommand ? "z" : "u")) this.act(() => this.session.undo());
    else if (isCommand) return;
    else if (this.session.shown !== null && ["ArrowLeft", "ArrowRight"].includes(key))
      this.act(() => this.step(key === "ArrowLeft" ? -1 : 1));
    else if (key.startsWith("Arrow") && target.closest(".pile")) moveFocus(key);
    else if (key === "Escape") this.act(() => this.session.putBack());
    else if ([...placesOf(this.session.table), HOME].includes(name))
      this.act(() => this.session.tap(name, 1));
    else return;
    event.preventDefault();
  }
}
