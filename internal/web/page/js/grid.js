// Draws the cells, and names them for screen readers.

import { cellAt, cellOf } from "./controls.js";
import { byId, element, icon } from "./dom.js";
import { isOnAChange } from "./doubletap.js";
import { columnName, covered, flagged, isNumber } from "./position.js";
import { say } from "./words.js";

/** @import {Position} from "./position.js" */
/** @import {Note} from "./protocol.js" */

/**
 * What a gesture in progress shows.
 * @typedef {{sunk: number[], held?: number, toggled?: number}} Press
 */

/** @type {Record<string, string>} */
const kinds = { ".": "covered", F: "flagged", P: "pencilled", "*": "mine", X: "blast", "!": "wrong" };
/** @type {Record<string, string>} */
const art = { flagged: "flag", pencilled: "flag", mine: "mine", blast: "blast", wrong: "wrong", seat0: "seat0", seat1: "seat1" };

/** @type {Record<string, string>} */
const spoken = {
  covered: "web.cell-covered", flagged: "web.cell-flagged", pencilled: "web.cell-pencilled", mine: "web.cell-mine", blast: "web.cell-blast", wrong: "web.cell-wrong",
  safe: "web.cell-safe", danger: "web.cell-danger",
};

/** The upper ends of the heat map's bands, in thousandths, as in the pictures in chat. */
const heatBands = [1, 100, 200, 350, 600, 1000, Infinity];
const rippleStep = 16;
const longestRipple = 240;

/** @param {number} odds in thousandths */
function percent(odds) {
  if (odds > 0 && odds < 5) return "<1";
  return odds < 1000 && odds >= 995 ? ">99" : String(Math.round(odds / 10));
}

/**
 * What has been proved of a cell that does not show it yet.
 * @param {number} cell
 * @param {string} tile
 * @param {{safe?: number[], mines?: number[]}[]} proofs
 */
function markOf(cell, tile, proofs) {
  if (".F!".includes(tile) && proofs.some(({ safe }) => safe?.includes(cell))) return "safe";
  return ".*".includes(tile) && proofs.some(({ mines }) => mines?.includes(cell)) ? "danger" : "";
}

export class Grid {
  element = byId("grid");
  /** In reading order, however the board is turned. @type {HTMLElement[]} */
  cells = [];
  /** The cells as they lie on screen, row by row. @type {number[][]} */
  lines = [];
  cursor = 0;
  /** Where the mouse last was. @type {{clientX: number, clientY: number} | undefined} */
  #pointer;
  /** What each cell last showed, so that only changes touch the page. @type {string[]} */
  #drawn = [];
  /** @type {string[]} */
  #tiles = [];

  /**
   * @param {{columns: number, rows: number}} size
   * @param {boolean} upright lays the columns down the screen
   */
  build({ columns, rows }, upright) {
    const hadFocus = this.element.contains(document.activeElement);
    const letters = Array.from({ length: columns }, (_, column) => columnName(column));
    const numbers = Array.from({ length: rows }, (_, row) => String(row + 1));
    const [across, down] = upright ? [numbers, letters] : [letters, numbers];
    this.cells = Array.from({ length: columns * rows }, (_, cell) => element("div", { role: "gridcell", tabindex: "-1", "data-cell": String(cell) }));
    this.lines = down.map((_, y) => across.map((_, x) => (upright ? x * columns + y : y * columns + x)));
    this.element.replaceChildren(...this.lines.map((line) => element("div", { role: "row" }, ...line.map((cell) => this.cells[cell]))));
    byId("top-ruler").replaceChildren(...across.map((name) => element("span", {}, name)));
    byId("side-ruler").replaceChildren(...down.map((name) => element("span", {}, name)));
    this.#drawn = [];
    this.#tiles = [];
    this.moveCursor(Math.min(this.cursor, this.cells.length - 1), hadFocus);
  }

  /** @param {number} cell */
  placeOf(cell) {
    const y = this.lines.findIndex((line) => line.includes(cell));
    return { x: this.lines[y].indexOf(cell), y };
  }

  /**
   * @param {number} cell
   * @param {boolean} focus
   */
  moveCursor(cell, focus) {
    this.cells[this.cursor]?.setAttribute("tabindex", "-1");
    this.cursor = cell;
    this.cells[cell].setAttribute("tabindex", "0");
    if (focus) this.cells[cell].focus({ preventScroll: true });
  }

  /** The cell that keys act on: the one with the keyboard's ring, or else the one under the mouse. */
  get lit() {
    if (document.body.classList.contains("keys")) return cellOf(document.activeElement);
    return this.#pointer && cellAt(this.#pointer);
  }

  /** The lit cell has only just slid under the mouse. */
  get litByAccident() {
    return !document.body.classList.contains("keys") && Boolean(this.#pointer && isOnAChange(this.#pointer));
  }

  /** @param {number} cell */
  showCursor(cell) {
    document.body.classList.add("keys");
    this.moveCursor(cell, true);
    this.#aim(cell);
  }

  /**
   * Follows the mouse. A browser repeats its place when the page changes under it, which is no movement.
   * @param {MouseEvent} event
   */
  point({ clientX, clientY }) {
    if (clientX === this.#pointer?.clientX && clientY === this.#pointer.clientY) return;
    this.#pointer = { clientX, clientY };
    document.body.classList.remove("keys");
    this.#aim(this.lit);
  }

  /**
   * Lights a cell's letter and number on the rulers.
   * @param {number | undefined} cell
   */
  #aim(cell) {
    for (const mark of document.querySelectorAll(".aimed")) mark.classList.remove("aimed");
    if (cell === undefined) return;
    const { x, y } = this.placeOf(cell);
    byId("top-ruler").children[x].classList.add("aimed");
    byId("side-ruler").children[y].classList.add("aimed");
  }

  /**
   * @param {Position} position
   * @param {Press} press
   * @param {Note | undefined} note
   * @param {number} origin where a ripple starts
   */
  draw(position, press, note, origin) {
    const { board } = position;
    this.element.className = board.state;
    this.element.setAttribute("aria-label", say("web.board", { Columns: board.columns, Rows: board.rows }));
    position.tiles.forEach((shown, cell) => {
      const tile = (cell === press.toggled && { [covered]: position.mark, [position.mark]: covered }[shown]) || shown;
      const seat = board.duel?.claims.findIndex((claims) => claims.includes(cell)) ?? -1;
      const kind = seat >= 0 ? `seat${seat}` : (kinds[tile] ?? `n${tile}`);
      const odds = tile === covered || tile === flagged ? note?.odds?.[cell] : undefined;
      const mark = odds === undefined ? markOf(cell, tile, [board, note ?? {}]) : "";
      const classes = [
        "cell", kind, mark,
        odds === undefined ? "" : `heat heat${heatBands.findIndex((limit) => odds < limit)}`,
        position.opening.has(cell) || press.sunk.includes(cell) ? "sunk" : "",
        board.fresh?.includes(cell) && tile !== "0" ? "fresh" : "",
        board.leadCells?.includes(cell) ? "lead" : "",
        press.held === cell ? "held" : "",
        note?.clues?.includes(cell) ? "clue" : board.last?.includes(cell) ? "last" : "",
      ].filter(Boolean).join(" ");
      if (this.#drawn[cell] === classes + odds) return;
      this.#drawn[cell] = classes + odds;

      const target = this.cells[cell];
      const text = odds !== undefined ? percent(odds) : isNumber(tile) && tile !== "0" ? tile : "";
      target.className = classes;
      target.replaceChildren(art[kind] ? icon(art[kind]) : text);
      if (this.#tiles[cell] === covered && tile !== covered) {
        target.classList.add(tile === flagged || tile === position.mark ? "planted" : "lifting");
        target.style.setProperty("--delay", `${Math.min(longestRipple, position.distance(origin, cell) * rippleStep)}ms`);
      }
      this.#tiles[cell] = tile;

      const state = seat >= 0 ? say("web.cell-claimed", { Name: board.duel?.names[seat] ?? "" }) : describe(tile);
      const extra = odds !== undefined ? say("web.cell-odds", { Percent: percent(odds) }) : mark ? say(spoken[mark]) : "";
      target.setAttribute("aria-label", [position.name(cell), state, extra].filter(Boolean).join(say("web.comma")));
    });
  }
}

/** @param {string} tile */
export function describe(tile) {
  if (!isNumber(tile)) return say(spoken[kinds[tile]]);
  return tile === "0" ? say("web.cell-empty") : tile;
}
