// The second half of a double tap must not land on whatever the first half brought up or uncovered.
// Only that is ignored: the same spot or the same key, within half a second of a press on a control.
// A press on a cell changes nothing else under the finger, so it starts no such time.
import { cellOf } from "./controls.js";

const within = 500;
/** How far apart the two halves can land, in CSS pixels. */
const reach = { mouse: 6, finger: 20 };

/** @type {{at: number, x?: number, y?: number, key?: string}} */
let counted = { at: -Infinity };
let ignoring = false;

const isFresh = () => performance.now() - counted.at < within;

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** Call it before anything else listens. */
export function ignoreDoubleTaps() {
  addEventListener("pointerdown", (event) => {
    const apart = Math.hypot(event.clientX - (counted.x ?? Infinity), event.clientY - (counted.y ?? Infinity));
    ignoring = isFresh() && apart <= (event.pointerType === "mouse" ? reach.mouse : reach.finger);
    if (ignoring) event.stopPropagation();
  }, true);
  addEventListener("mousedown", (event) => ignoring && swallow(event), true);
  addEventListener("click", (event) => {
    if (event.detail === 0) return;
    const onBoard = event.target instanceof Element && event.target.closest("#field");
    if (ignoring) swallow(event);
    else if (!onBoard) counted = { at: performance.now(), x: event.clientX, y: event.clientY };
  }, true);
  addEventListener("keydown", (event) => {
    if (event.key === counted.key && isFresh()) swallow(event);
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

/** A key that has played a cell can be pressed again at once, wherever the focus was. */
export function noteCellKey() {
  counted = { at: -Infinity };
}
