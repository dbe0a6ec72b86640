// A press must not land on something that its player has had no time to see. Two kinds are ignored, each for half a second:
// the same spot or key again after a press on a control, unless a cell was played between; and a part of the page that has changed by itself.
import { cellOf } from "./controls.js";

const within = 500;
/** How far apart the two halves of a double tap can land, in CSS pixels. */
const reach = { mouse: 6, finger: 20 };

/** @type {{at: number, x?: number, y?: number, pointer?: number, key?: string}} */
let counted = { at: -Infinity };
/** When each part last changed by itself, and where it lay. @type {Map<Element, {at: number, box: DOMRect}>} */
const changed = new Map();
let ignoring = false;

/** @param {number} time */
const isFresh = (time) => performance.now() - time < within;

/** @param {{clientX: number, clientY: number}} point */
export function isOnAChange({ clientX: x, clientY: y }) {
  return [...changed.values()].some(({ at, box }) => isFresh(at) && x >= box.left && x < box.right && y >= box.top && y < box.bottom);
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** Call it before anything else listens. */
export function ignoreDoubleTaps() {
  addEventListener("pointerdown", (event) => {
    const { clientX: x, clientY: y, target } = event;
    const apart = Math.hypot(x - (counted.x ?? Infinity), y - (counted.y ?? Infinity));
    ignoring = isOnAChange(event) || (isFresh(counted.at) && apart <= (event.pointerType === "mouse" ? reach.mouse : reach.finger));
    if (ignoring) event.stopPropagation();
    else if (cellOf(target) !== undefined) noteCell(); // the other thumb may reach the switch before this one lifts
    else if (target instanceof Element && !target.closest("#field")) counted = { at: performance.now(), x, y, pointer: event.pointerId };
  }, true);
  addEventListener("pointerup", (event) => {
    if (event.pointerId === counted.pointer) counted = { ...counted, at: performance.now(), pointer: undefined };
  }, true);
  addEventListener("mousedown", (event) => ignoring && swallow(event), true);
  addEventListener("click", (event) => event.detail > 0 && (ignoring || isOnAChange(event)) && swallow(event), true);
  addEventListener("keydown", (event) => {
    if (event.key === counted.key && isFresh(counted.at)) swallow(event);
    else if (event.key === "Enter" || event.key === " ") noteButtonKey(event);
  }, true);
}

/** @param {KeyboardEvent} event */
function noteButtonKey(event) {
  if (cellOf(event.target) === undefined && event.target !== document.body) noteShortcut(event.key);
}

/** @param {string} key one that has just done what a button does */
export function noteShortcut(key) {
  counted = { at: performance.now(), key };
}

/** After a cell, any control can be pressed again at once. */
export function noteCell() {
  counted = { at: -Infinity };
}

/** @param {Element} part one that has just changed unasked, or is about to go */
export function noteChange(part) {
  changed.set(part, { at: performance.now(), box: part.getBoundingClientRect() });
}

/**
 * Moves a control down, if it has come up under the finger that led to it.
 * @param {HTMLElement} control
 */
export function keepFromFinger(control) {
  const { x = NaN, y = NaN } = counted;
  const isUnder = () => {
    const box = control.getBoundingClientRect();
    return x > box.left - reach.finger && x < box.right + reach.finger && y > box.top - reach.finger && y < box.bottom + reach.finger;
  };
  // In steps, since a dialog centres itself again as it grows.
  for (let gap = 10; isUnder(); gap += 10) control.style.marginTop = `${gap}px`;
}
