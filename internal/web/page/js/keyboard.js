// The keyboard plays everything. Arrows move as the board lies on screen.

import { cellOf } from "./controls.js";
import { dialogs } from "./settling.js";

/** @type {Record<string, [number, number]>} */
const steps = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
  Home: [-Infinity, 0], End: [Infinity, 0], PageUp: [0, -Infinity], PageDown: [0, Infinity],
};

/** @type {Record<string, number>} */
const zooms = { "+": 1.25, "=": 1.25, "-": 0.8 };

/**
 * @param {import("./controls.js").Controls} controls
 * @param {import("./camera.js").Camera} camera
 * @param {import("./grid.js").Grid} grid
 * @param {Record<string, () => void>} shortcuts by key, in lower case
 */
export function listenToKeyboard(controls, camera, grid, shortcuts) {
  /** @param {[number, number]} step */
  function move([right, down]) {
    const from = grid.placeOf(grid.cursor);
    const x = Math.max(0, Math.min(grid.lines[0].length - 1, from.x + right));
    const y = Math.max(0, Math.min(grid.lines.length - 1, from.y + down));
    grid.moveCursor(grid.lines[y][x], true);
    grid.aim(grid.cursor);
    camera.reveal({ x, y });
  }

  /** @type {Record<string, () => void>} */
  const onCell = {
    " ": () => controls.play(controls.intentAt(grid.cursor), grid.cursor),
    enter: () => controls.play(controls.intentAt(grid.cursor), grid.cursor),
    f: () => controls.play("flag", grid.cursor),
    c: () => controls.play("chord", grid.cursor),
  };

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !grid.cells.length || document.querySelector("dialog[open], #game[hidden]")) return;
    document.body.classList.add("keys");
    const key = event.key.toLowerCase();
    const onGrid = cellOf(event.target) !== undefined;
    // A dialog that closes hands the focus to a cell, which a second Enter was not meant for.
    const action = (onGrid && dialogs.over ? onCell[key] : undefined) ?? shortcuts[key];
    if (event.key in steps) move(onGrid ? steps[event.key] : [0, 0]);
    else if (key in zooms) camera.zoomBy(zooms[key], camera.centreOf(grid.placeOf(grid.cursor)));
    else if (!action) return;
    else if (!event.repeat) action();
    event.preventDefault();
  });

  addEventListener("pointerdown", () => document.body.classList.remove("keys"));

  // A screen reader moves the focus by itself.
  grid.element.addEventListener("focusin", (event) => grid.moveCursor(cellOf(event.target) ?? grid.cursor, false));
}
