// Fits the board to the screen, and zooms and pans it. The board never moves under a finger by itself.

import { byId } from "./dom.js";

/** @typedef {{x: number, y: number}} Point */

/** Sides of a cell, in CSS pixels. */
const smallest = 21;
const roomy = 30;
const largestFitted = 64;
const largest = 84;

const ruler = { x: 18, y: 13 };
const margin = 3;
/** Kept free below the board for the card, where the cells stay roomy without it. */
const cardRoom = 84;

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export class Camera {
  #field = byId("field");
  #span = { x: 1, y: 1 };
  #room = { x: 0, y: 0 };
  #reserved = 0;
  #fitted = smallest;
  #zoom = smallest;
  /** The grid's top left corner within the field. */
  #corner = { x: 0, y: 0 };
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** A cell's side, in whole pixels of the screen so that every grid line is sharp. */
  get side() {
    return Math.max(smallest, Math.floor(this.#zoom * devicePixelRatio) / devicePixelRatio);
  }

  get zoomed() {
    return this.#zoom > this.#fitted + 1;
  }

  get worthZooming() {
    return this.zoomed || this.#fitted < roomy;
  }

  /**
   * Shows the whole board, and reports whether it has to lie upright for that.
   * @param {{columns: number, rows: number}} size
   */
  fit({ columns, rows }) {
    const game = byId("game");
    const sideFor = (/** @type {Point} */ span, reserved = 0) =>
      Math.min((this.#field.clientWidth - ruler.x - margin) / span.x, (this.#field.clientHeight - ruler.y - margin - reserved) / span.y);
    game.classList.remove("tight");
    const flat = { x: columns, y: rows }, turned = { x: rows, y: columns };
    const upright = sideFor(flat) < roomy && sideFor(turned) > sideFor(flat) * 1.1;
    this.#span = upright ? turned : flat;
    game.classList.toggle("tight", sideFor(this.#span) < smallest);
    this.#room = { x: this.#field.clientWidth, y: this.#field.clientHeight };
    this.#reserved = sideFor(this.#span, cardRoom) >= Math.min(roomy, sideFor(this.#span)) ? cardRoom : 0;
    this.#zoom = this.#fitted = clamp(sideFor(this.#span, this.#reserved), smallest, largestFitted);
    this.#corner = { ...ruler };
    game.style.setProperty("--board-width", `${this.#span.x * this.side + 2 * ruler.x}px`);
    this.#field.style.setProperty("--ruler-width", `${ruler.x}px`);
    this.#field.style.setProperty("--ruler-height", `${ruler.y}px`);
    this.#place();
    return upright;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    this.#corner = { x: this.#corner.x + x, y: this.#corner.y + y };
    this.#place();
  }

  /**
   * @param {number} factor
   * @param {Point} about a point of the window, which stays where it is
   */
  zoomBy(factor, about) {
    const box = this.#field.getBoundingClientRect();
    const before = this.side;
    this.#zoom = clamp(this.#zoom * factor, this.#fitted, largest);
    const growth = this.side / before - 1;
    this.pan((this.#corner.x - about.x + box.x) * growth, (this.#corner.y - about.y + box.y) * growth);
  }

  /**
   * The middle of a place on the grid, in the window.
   * @param {Point} place
   */
  centreOf(place) {
    const box = this.#field.getBoundingClientRect();
    return { x: box.x + this.#corner.x + (place.x + 0.5) * this.side, y: box.y + this.#corner.y + (place.y + 0.5) * this.side };
  }

  /**
   * Pans just far enough to show a place on the grid and its neighbours.
   * @param {Point} place
   */
  reveal(place) {
    for (const axis of /** @type {const} */ (["x", "y"])) {
      const [start, end] = [(place[axis] - 1) * this.side, (place[axis] + 2) * this.side];
      this.#corner[axis] = clamp(this.#corner[axis], ruler[axis] - start, this.#room[axis] - end);
    }
    this.#place();
  }

  #place() {
    for (const axis of /** @type {const} */ (["x", "y"])) {
      const spare = this.#room[axis] - margin - this.#span[axis] * this.side;
      const centred = Math.max(ruler[axis], (spare + (axis === "y" ? ruler.y - this.#reserved : margin)) / 2);
      this.#corner[axis] = spare >= ruler[axis] ? centred : clamp(this.#corner[axis], spare, ruler[axis]);
    }
    const [x, y] = [this.#corner.x, this.#corner.y].map((length) => Math.round(length * devicePixelRatio) / devicePixelRatio);
    this.#field.style.setProperty("--cell", `${this.side}px`);
    byId("grid").style.translate = `${x}px ${y}px`;
    byId("top-ruler").style.translate = `${x}px ${Math.max(0, y - ruler.y)}px`;
    byId("side-ruler").style.translate = `${Math.max(0, x - ruler.x)}px ${y}px`;
    this.#changed();
  }
}
