// What the player sees: the server's board, with the taps that are still on their way.
// Nothing here decides a move. It only keeps the page from sending those that can do nothing.

/** @import {Board, Move, Tap} from "./protocol.js" */

/** @typedef {"open" | "flag" | "chord"} Intent what a gesture asks for, whatever the cell shows */

export const covered = ".";
export const flagged = "F";
export const pencilled = "P";

/** @param {string} tile */
export const isNumber = (tile) => tile >= "0" && tile <= "8";

/** @param {number} column */
export const columnName = (column) => (column < 26 ? "" : "A") + String.fromCharCode(65 + (column % 26));

export class Position {
  /** The cells that are being opened. @type {Set<number>} */
  opening = new Set();

  /**
   * @param {Board} board
   * @param {Tap[]} waiting
   */
  constructor(board, waiting) {
    this.board = board;
    this.tiles = [...board.tiles];
    this.hasFlags = Boolean(board.actions?.includes("flag"));
    this.hasPencil = Boolean(board.actions?.includes("pencil"));
    /** What a flag's gesture puts on a cell. */
    this.mark = this.hasPencil ? pencilled : flagged;
    for (const cell of board.pencilled ?? []) this.tiles[cell] = pencilled;
    if (board.state !== "running") return;
    for (const { do: move, cell } of waiting) {
      if (move === "flag" && this.tiles[cell] === covered) this.tiles[cell] = this.mark;
      if (move === "unflag" && this.tiles[cell] === this.mark) this.tiles[cell] = covered;
      // An open is no chord, even if an earlier tap has since uncovered its cell.
      if (move === "open" && this.tiles[cell] === covered) this.opening.add(cell);
      if (move === "chord") this.pressedBy(move, cell).forEach((pressed) => this.opening.add(pressed));
    }
  }

  get minesLeft() {
    const flags = (/** @type {Iterable<string>} */ tiles) => [...tiles].filter((tile) => tile === flagged).length;
    return this.board.minesLeft + flags(this.board.tiles) - flags(this.tiles);
  }

  /** Whether the next open is the one that is promised to be safe. */
  get opensSafely() {
    return Boolean(this.board.safeStart) && this.opening.size === 0;
  }

  /** @param {number} cell */
  name(cell) {
    return columnName(cell % this.board.columns) + (Math.floor(cell / this.board.columns) + 1);
  }

  /**
   * @param {number} a
   * @param {number} b
   */
  distance(a, b) {
    const { columns } = this.board;
    return Math.hypot((a % columns) - (b % columns), Math.floor(a / columns) - Math.floor(b / columns));
  }

  /** @param {number} cell */
  neighbours(cell) {
    const { columns } = this.board;
    const near = [-columns, 0, columns].flatMap((row) => [cell + row - 1, cell + row, cell + row + 1]);
    return [...new Set(near)].filter((n) => n !== cell && n in this.tiles && this.distance(cell, n) < 2);
  }

  /** @param {number} cell */
  flagsAround(cell) {
    return this.neighbours(cell).filter((n) => "F*".includes(this.tiles[n])).length;
  }

  /**
   * The cells that sink while a gesture is held.
   * @param {Intent} intent
   * @param {number} cell
   */
  pressedBy(intent, cell) {
    const wide = this.hasFlags && (intent === "chord" || isNumber(this.tiles[cell]));
    return (wide ? [cell, ...this.neighbours(cell)] : [cell]).filter((n) => this.tiles[n] === covered);
  }

  /**
   * @param {Intent} intent
   * @param {number} cell
   * @returns {Move | undefined}
   */
  moveFor(intent, cell) {
    const tile = this.tiles[cell];
    if (this.board.state !== "running" || this.board.barred || this.opening.has(cell)) return undefined;
    if (!this.hasFlags && !this.hasPencil) return intent === "open" && tile === covered ? "open" : undefined;
    if (isNumber(tile) && this.hasFlags) {
      const opensMore = this.neighbours(cell).some((n) => this.tiles[n] === covered && !this.opening.has(n));
      return intent !== "flag" && opensMore && this.flagsAround(cell) === Number(tile) ? "chord" : undefined;
    }
    if (intent === "flag" && tile === this.mark) return "unflag";
    return intent !== "chord" && tile === covered ? intent : undefined;
  }
}
