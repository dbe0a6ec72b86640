// Fingers and pens. A move is made only as a finger lifts where it landed, so no pinch or drag can make one.
import { cellAt } from "./controls.js";
import { byId } from "./dom.js";

/** @import {Camera, Point} from "./camera.js" */
/** @import {Intent} from "./position.js" */

/**
 * @typedef {object} Finger
 * @property {Point} from where it landed
 * @property {Point} at
 * @property {Point} met where it was when the latest finger landed
 * @property {number} since
 * @property {number} [strayed] when it first went beyond the slop
 * @property {boolean} onBoard
 * @property {number} [cell] the one that it plays when it lifts
 * @property {Intent[]} intents of a tap and of a long press, as the switch stood when it landed
 * @property {boolean} [long]
 * @property {number} [timer]
 */

const longPress = 280;
/** How far a finger may stray, and how far two may spread or close, in CSS pixels. */
const slop = { one: 10, two: 5 };
/** A finger rolls further in the last moment of a long press. */
const roll = { reach: 18, within: 80 };
/** Some phones repeat a touch as mouse events, this soon and this near. */
const echo = { within: 1000, reach: 30 };

/** @type {(Point & {when: number})[]} */
let lifted = [];

/**
 * @param {Point} a
 * @param {Point} b
 */
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {MouseEvent} event */
const pointOf = (event) => ({ x: event.clientX, y: event.clientY });

/** @param {MouseEvent} event */
export function echoesATouch(event) {
  const placeless = event.clientX === 0 && event.clientY === 0;
  return lifted.some((touch) => performance.now() - touch.when < echo.within && (placeless || gap(touch, pointOf(event)) < echo.reach));
}

/**
 * @param {import("./controls.js").Controls} controls
 * @param {Camera} camera
 */
export function listenToTouch(controls, camera) {
  const field = byId("field");
  /** @type {Map<number, Finger>} */
  const fingers = new Map();
  /** A finger has strayed, so none of those that are down will play. */
  let moving = false;

  function abandon() {
    moving = true;
    for (const finger of fingers.values()) finger.cell = undefined;
    controls.release();
  }

  /** @param {Finger} finger */
  function hold(finger) {
    // Two fingers that both rest are a pinch that has yet to move.
    if ([...fingers.values()].some((other) => other.long)) return abandon();
    finger.long = true;
    if (finger.cell !== undefined) controls.press(finger.intents[1], finger.cell, true);
  }

  /**
   * Reports whether a finger that has got to a place is dragging or pinching.
   * @param {Finger} finger
   * @param {PointerEvent} event
   */
  function travels(finger, event) {
    const to = pointOf(event), other = partnerOf(finger);
    if (other && Math.abs(gap(to, other.at) - gap(finger.met, other.met)) > slop.two) return true;
    if (gap(finger.from, to) <= slop.one) return false;
    finger.strayed ??= event.timeStamp;
    return finger.strayed - finger.since < longPress || gap(finger.from, to) > roll.reach || event.timeStamp - finger.strayed > roll.within;
  }

  /** @param {Finger} finger */
  const partnerOf = (finger) => [...fingers.values()].find((one) => one !== finger && one.onBoard && finger.onBoard);

  /** @param {PointerEvent} event */
  function lift(event) {
    const finger = fingers.get(event.pointerId);
    clearTimeout(finger?.timer);
    fingers.delete(event.pointerId);
    if (finger) lifted = [...lifted.slice(-3), { ...pointOf(event), when: performance.now() }];
    return finger;
  }

  addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    if (event.isPrimary) {
      for (const { timer } of fingers.values()) clearTimeout(timer);
      fingers.clear();
      moving = false;
    }
    const onBoard = event.target instanceof Node && field.contains(event.target);
    const at = pointOf(event), cell = moving ? undefined : cellAt(event);
    const intents = cell === undefined ? [] : [controls.intentAt(cell), controls.intentAt(cell, true)];
    /** @type {Finger} */
    const finger = { from: at, at, met: at, since: event.timeStamp, onBoard, cell, intents };
    for (const other of fingers.values()) other.met = other.at;
    fingers.set(event.pointerId, finger);
    if (cell === undefined) return;
    finger.timer = setTimeout(hold, longPress, finger);
    controls.press(intents[0], cell);
  });

  addEventListener("pointermove", (event) => {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    const from = moving ? finger.at : finger.from, to = pointOf(event);
    finger.at = to;
    if (!moving && !travels(finger, event)) return;
    abandon();
    if (!finger.onBoard) return;
    const other = partnerOf(finger)?.at;
    if (other) camera.zoomBy(gap(to, other) / Math.max(1, gap(from, other)), { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 });
    camera.pan((to.x - from.x) / (other ? 2 : 1), (to.y - from.y) / (other ? 2 : 1));
  });

  addEventListener("pointerup", (event) => {
    const finger = lift(event);
    if (finger?.cell === undefined) return;
    if (travels(finger, event)) return abandon();
    // The events' own times decide, since a busy page can run the timer before it hears of a quick lift.
    controls.play(finger.intents[Number(event.timeStamp - finger.since >= longPress)], finger.cell);
    controls.release();
  });
  addEventListener("pointercancel", (event) => lift(event) && abandon());

  // This keeps away the mouse events that follow a touch, and the magnifier that iOS shows for a tap and then a hold.
  for (const type of ["touchstart", "touchend"]) field.addEventListener(type, (event) => event.cancelable && event.preventDefault(), { passive: false });
}
