// Fingers and pens. A move is made only as a lone finger lifts where it landed, so no pinch or drag can make one.

import { cellAt } from "./controls.js";
import { byId } from "./dom.js";

/** @import {Camera, Point} from "./camera.js" */

const longPress = 280;
/** How far a finger may stray, in CSS pixels. It rolls further as it lifts from a long press. */
const slop = { short: 10, long: 18 };

/**
 * @param {Point} a
 * @param {Point} b
 */
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {import("./controls.js").Controls} controls
 * @param {Camera} camera
 */
export function listenToTouch(controls, camera) {
  const field = byId("field");
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {{cell: number, start: Point, since: number, long: boolean, timer: number} | undefined} */
  let tap;

  function abandon() {
    clearTimeout(tap?.timer);
    tap = undefined;
    controls.release();
  }

  function hold() {
    if (!tap) return;
    tap.long = true;
    controls.press(controls.intentAt(tap.cell, true), tap.cell, true);
  }

  field.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    event.preventDefault(); // or the browser would repeat the tap as mouse events
    if (event.isPrimary) fingers.clear();
    const start = { x: event.clientX, y: event.clientY };
    const cell = cellAt(event);
    fingers.set(event.pointerId, start);
    abandon();
    if (fingers.size > 1 || cell === undefined) return;
    tap = { cell, start, since: event.timeStamp, long: false, timer: setTimeout(hold, longPress) };
    controls.press(controls.intentAt(cell), cell);
  });

  // A second finger that lands off the board starts a pinch too.
  addEventListener("pointerdown", (event) => event.isPrimary || abandon());

  addEventListener("pointermove", (event) => {
    const from = fingers.get(event.pointerId);
    const to = { x: event.clientX, y: event.clientY };
    if (!from || (tap && gap(tap.start, to) <= (tap.long ? slop.long : slop.short))) return;
    if (tap) abandon();
    fingers.set(event.pointerId, to);
    const other = [...fingers.values()].find((finger) => finger !== to);
    if (other) camera.zoomBy(gap(to, other) / Math.max(1, gap(from, other)), { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 });
    camera.pan((to.x - from.x) / fingers.size, (to.y - from.y) / fingers.size);
  });

  addEventListener("pointerup", (event) => {
    if (!fingers.delete(event.pointerId) || !tap) return;
    // The events' own times decide, since a busy page can run the timer before it hears of a quick lift.
    const { cell, since } = tap;
    controls.play(controls.intentAt(cell, event.timeStamp - since >= longPress), cell);
    abandon();
  });

  addEventListener("pointercancel", (event) => fingers.delete(event.pointerId) && abandon());
}
