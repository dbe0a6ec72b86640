// The keyboard plays everything. Arrows move as the board lies on screen, and keys act on the cell that is lit.
import { cellOf } from "./controls.js";
import { noteShortcut } from "./doubletap.js";

/** @type {Record<string, [number, number]>} */
const steps = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
  Home: [-Infinity, 0], End: [Infinity, 0], PageUp: [0, -Infinity], PageDown: [0, Infinity],
};
/** @type {Record<string, number>} */
const zooms = { "+": 1.25, "=": 1.25, "-": 0.8 };

/**
 * A key's name in lower case. On a layout without Latin letters, that is the letter in the same place.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code }) {
  const isLatin = /^[ -~]+$/.test(key) && key !== "Process";
  return (isLatin || !code.startsWith("Key") ? key : code.slice(3)).toLowerCase();
}

/**
 * @param {import("./controls.js").Controls} controls
 * @param {import("./camera.js").Camera} camera
 * @param {import("./grid.js").Grid} grid
 * @param {Record<string, () => void>} shortcuts by key, in lower case
 */
export function listenToKeyboard(controls, camera, grid, shortcuts) {
  /** @param {[number, number]} step */
  function move([right, down]) {
    const lit = grid.lit;
    const from = grid.placeOf(lit ?? grid.cursor);
    const scale = lit === undefined && Math.abs(right + down) === 1 ? 0 : 1; // the first arrow only shows the cursor
    const x = Math.max(0, Math.min(grid.lines[0].length - 1, from.x + right * scale));
    const y = Math.max(0, Math.min(grid.lines.length - 1, from.y + down * scale));
    grid.showCursor(grid.lines[y][x]);
    camera.reveal({ x, y });
  }

  /** @type {Record<string, (cell: number) => void>} */
  const onCell = {
    " ": (cell) => controls.play(controls.intentAt(cell), cell),
    enter: (cell) => controls.play(controls.intentAt(cell), cell),
    f: (cell) => controls.play("flag", cell),
    c: (cell) => controls.play("chord", cell),
  };

  /** @param {string} key */
  function playLit(key) {
    // With nothing lit, the key shows where it would act. A first open cannot go wrong, so it is played too.
    const lit = grid.lit ?? (controls.untouched ? grid.cursor : undefined);
    if (grid.lit === undefined) move([0, 0]);
    if (lit !== undefined && !grid.litByAccident) onCell[key](lit);
  }

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !grid.cells.length || document.querySelector("dialog[open], #game[hidden]")) return;
    const key = nameOf(event);
    if (key === "tab") document.body.classList.add("keys");
    const pressesButton = event.target instanceof HTMLButtonElement && grid.lit === undefined && (key === " " || key === "enter");
    if (event.key in steps) move(steps[event.key]);
    else if (key in zooms) camera.zoomBy(zooms[key], camera.centreOf(grid.placeOf(grid.lit ?? grid.cursor)));
    else if (pressesButton || !(key in onCell || key in shortcuts)) return;
    else if (!event.repeat && key in onCell) playLit(key);
    else if (!event.repeat) {
      if (grid.lit === undefined) grid.showCursor(grid.cursor);
      noteShortcut(event.key);
      shortcuts[key]();
    }
    event.preventDefault();
  });

  addEventListener("pointerdown", () => document.body.classList.remove("keys"));
  // A screen reader moves the focus by itself, with no pointer.
  grid.element.addEventListener("focusin", (event) => {
    const cell = cellOf(event.target) ?? grid.cursor;
    if (cell !== grid.cursor) grid.showCursor(cell);
  });
}
