// The mouse, with the habits of ranked play: the left button acts on release, wherever the pointer then is.

import { cellAt, cellOf } from "./controls.js";
import { byId } from "./dom.js";
import { isOnAChange } from "./doubletap.js";
import { echoesATouch } from "./touch.js";

const buttons = { left: 1, right: 2, middle: 4 };

/**
 * @param {import("./controls.js").Controls} controls
 * @param {import("./camera.js").Camera} camera
 * @param {import("./grid.js").Grid} grid
 */
export function listenToMouse(controls, camera, grid) {
  const field = byId("field");
  /** @type {"left" | "chord" | "drag" | undefined} */
  let held;
  let pointed = false;

  const intentAt = (/** @type {number} */ cell) => (held === "chord" ? "chord" : controls.intentAt(cell));

  /** @param {MouseEvent} event */
  function follow(event) {
    if (echoesATouch(event)) return;
    if (held === "drag") return camera.pan(event.movementX, event.movementY);
    const cell = cellAt(event);
    grid.point(event);
    if (!held) return;
    if (cell === undefined) controls.release();
    else controls.press(intentAt(cell), cell);
  }

  field.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (echoesATouch(event)) return;
    const cell = cellAt(event);
    const both = buttons.left | buttons.right;
    if (!controls.playing) held = "drag";
    else if ((event.buttons & both) === both || event.buttons & buttons.middle) held = "chord";
    else if (event.buttons === buttons.left && !event.ctrlKey && !event.metaKey) held = "left";
    else if (event.buttons & both && cell !== undefined) controls.play("flag", cell);
    if (cell !== undefined) grid.moveCursor(cell, true);
    follow(event);
  });

  addEventListener("mousemove", follow);

  // The first button to come up chords, and the other then does nothing.
  addEventListener("mouseup", (event) => {
    const cell = cellAt(event);
    if (held && held !== "drag" && cell !== undefined && !isOnAChange(event)) controls.play(intentAt(cell), cell);
    held = undefined;
    controls.release();
  });

  addEventListener("blur", () => {
    held = undefined;
    controls.release();
  });

  // A screen reader clicks with no pointer at all.
  field.addEventListener("pointerdown", () => (pointed = true));
  field.addEventListener("click", (event) => {
    const cell = cellOf(event.target);
    const bare = (!pointed || event.detail === 0) && !event.pointerType && !echoesATouch(event);
    if (cell !== undefined && bare) controls.play(controls.intentAt(cell), cell);
    pointed = false;
  });

  field.addEventListener("contextmenu", (event) => event.preventDefault());

  field.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A pinch on a trackpad comes as the wheel with Ctrl.
    if (event.ctrlKey) camera.zoomBy(Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100), { x: event.clientX, y: event.clientY });
    else camera.pan(-event.deltaX, -event.deltaY);
  }, { passive: false });
}
