// Dragging cards. The game knows nothing of a drag until it ends.
import { byId } from "./dom.js";
import { onTable } from "./draw.js";
import { liftFault } from "./rules.js";

/** @import { Player } from "./player.js" */

/** In pixels. Cards follow a pointer that has gone this far, */
const SLACK = 6;
/** but a finger that taps may slide as far as this. */
const LONGEST_TAP = 18;

/** The places that a box covers, the most covered first. @param {DOMRect} box */
function placesUnder(box) {
  const covered = (/** @type {DOMRect} */ pile) =>
    Math.max(0, Math.min(box.right, pile.right) - Math.max(box.left, pile.left)) *
    Math.max(0, Math.min(box.bottom, pile.bottom) - Math.max(box.top, pile.top));
  return onTable(".pile:not(:empty)")
    .map((pile) => ({ pile, area: covered(pile.getBoundingClientRect()) }))
    .filter(({ area }) => area > 0)
    .sort((one, other) => other.area - one.area)
    .map(({ pile }) => `${pile.dataset.place}`);
}

/** @param {Player} player */
export function listenForDrags(player) {
  const table = byId("table");
  /** @type {{ x: number, y: number, box: DOMRect, place: string, count: number, farthest: number } | null} */
  let press = null;
  let hasDragged = false;

  /** @param {PointerEvent} event */
  function start({ target, clientX: x, clientY: y, isPrimary, button }) {
    if (!isPrimary || button !== 0) return;
    const card = target instanceof Element ? target.closest("[data-card]") : null;
    const [place, count] = [card?.parentElement?.dataset.place, card?.getAttribute("data-count")];
    const box = card?.getBoundingClientRect();
    press = place && box ? { x, y, box, place, count: Number(count), farthest: 0 } : null;
    hasDragged = false;
  }

  /** @param {PointerEvent} event */
  function follow({ clientX, clientY, pointerId, isPrimary, buttons }) {
    if (!press || !isPrimary || !buttons) return;
    const { x, y, place, count } = press;
    press.farthest = Math.max(press.farthest, Math.hypot(clientX - x, clientY - y));
    table.style.setProperty("--dragged", `${clientX - x}px ${clientY - y}px`);
    if (hasDragged || press.farthest < SLACK) return;
    hasDragged = true;
    table.setPointerCapture(pointerId);
    const { rules, table: piles, shown } = player.session;
    if (shown !== null || liftFault(rules, piles, place, count)) return;
    for (const card of onTable(`[data-place="${place}"] > *`).slice(-count))
      card.classList.add("dragged");
  }

  /** @param {PointerEvent} event */
  function end({ type, clientX, clientY, isPrimary }) {
    if (!press || !isPrimary) return;
    const { x, y, box, place, count, farthest } = press;
    press = null;
    if (hasDragged && type === "pointerup") {
      const dropped = new DOMRect(box.x + clientX - x, box.y + clientY - y, box.width, box.height);
      if (farthest <= LONGEST_TAP) player.act((session) => session.tap(place, count));
      else player.act((session) => session.release(place, count, placesUnder(dropped)));
    }
    for (const card of onTable(".dragged")) card.classList.remove("dragged");
  }

  table.addEventListener("pointerdown", start);
  table.addEventListener("pointermove", follow);
  table.addEventListener("pointerup", end);
  table.addEventListener("pointercancel", end);
  // Chromium would take a quick drag for a fling, and the next tap as only meant to stop that.
  table.addEventListener("touchmove", (event) => press && event.preventDefault(), {
    passive: false,
  });
  // A short slide may be followed by a click. One from a key has no `detail`.
  table.addEventListener(
    "click",
    (event) => hasDragged && event.detail && event.stopPropagation(),
    {
      capture: true,
    },
  );
}
