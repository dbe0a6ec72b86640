// What touch, the mouse and the keyboard have in common.


/**
 * @typedef {object} Controls
 * @property {(cell: number, long?: boolean) => import("./position.js").Intent} intentAt what a press means under the switch
 * @property {(intent: import("./position.js").Intent, cell: number, long?: boolean) => void} press shows a gesture that is held
 * @property {boolean} playing whether the board takes moves
 * @property {boolean} untouched whether the next open is the first, and so safe
 * @property {() => void} release takes that back
 * @property {(intent: import("./position.js").Intent, cell: number) => void} play
 */

/**
 * The cell at a point of the window, unless something lies over it.
 * @param {{clientX: number, clientY: number}} point
 */
export function cellAt({ clientX, clientY }) {
  return cellOf(document.elementFromPoint(clientX, clientY));
}

/** @param {EventTarget | null} target */
export function cellOf(target) {
  const cell = target instanceof HTMLElement ? target.dataset.cell : undefined;
  return cell === undefined ? undefined : Number(cell);
}
