// Fits the board to the screen, and zooms and pans it. The board never moves under a finger by itself.

import { byId } from "./dom.js";

/** @typedef {{x: number, y: number}} Point */

/** Sides of a cell, in CSS pixels. */
const smallest = 21;
/** Only to show all of the board beside a card, or all that a text cites. */
const smallestToRead = 9;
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

/**
 * The side of a cell at which a span of them just fills some room.
 * @param {Point} room
 * @param {Point} span
 */
const sideWithin = (room, span) => Math.min((room.x - ruler.x - margin) / span.x, (room.y - ruler.y - margin) / span.y);

/** @param {number} side */
const sharp = (side) => Math.max(Math.min(side, smallest), Math.floor(side * devicePixelRatio) / devicePixelRatio);

export class Camera {
  #field = byId("field");
  #span = { x: 1, y: 1 };
  /** The stage's size, and what the card leaves of it. */
  #stage = { x: 0, y: 0 };
  #room = { x: 0, y: 0 };
  /** The side of a cell with no zoom, without a card and as things are. */
  #usual = smallest;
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
    return sharp(this.#zoom);
  }

  get zoomed() {
    return this.#zoom > this.#fitted + 1;
  }

  get worthZooming() {
    return this.zoomed || this.#fitted < roomy;
  }

  /** The room below the board and to its right, as it lies with no zoom and no card. */
  get spare() {
    const side = sharp(this.#usual);
    const free = (/** @type {"x" | "y"} */ axis) => this.#stage[axis] - margin - this.#span[axis] * side - this.#home(axis, side);
    return { x: free("x"), y: free("y") };
  }

  /**
   * Sizes the board for the screen, and reports whether it has to lie upright.
   * @param {{columns: number, rows: number}} size
   * @param {boolean} keepZoom
   */
  fit({ columns, rows }, keepZoom) {
    const game = byId("game");
    const measure = () => (this.#stage = { x: byId("stage").clientWidth, y: byId("stage").clientHeight });
    const sideFor = (/** @type {Point} */ span, reserved = 0) => sideWithin({ x: this.#stage.x, y: this.#stage.y - reserved }, span);
    game.classList.remove("tight");
    measure();
    const flat = { x: columns, y: rows }, turned = { x: rows, y: columns };
    const upright = sideFor(flat) < roomy && sideFor(turned) > sideFor(flat) * 1.1;
    this.#span = upright ? turned : flat;
    game.classList.toggle("tight", sideFor(this.#span) < smallest);
    measure();
    this.#reserved = sideFor(this.#span, cardRoom) >= Math.min(roomy, sideFor(this.#span)) ? cardRoom : 0;
    this.#usual = clamp(sideFor(this.#span, this.#reserved), smallest, largestFitted);
    if (!keepZoom) {
      this.#zoom = this.#fitted;
      this.#corner = { ...ruler };
    }
    game.style.setProperty("--board-width", `${this.#span.x * sharp(this.#usual) + 2 * ruler.x}px`);
    this.#field.style.setProperty("--ruler-width", `${ruler.x}px`);
    this.#field.style.setProperty("--ruler-height", `${ruler.y}px`);
    return upright;
  }

  /**
   * Keeps the board out of the stage's right and bottom edges, and shrinks it if it must.
   * @param {Point} edges
   */
  leave(edges) {
    const zoomed = this.zoomed;
    this.#room = { x: this.#stage.x - edges.x, y: this.#stage.y - edges.y };
    const crowded = edges.x + edges.y > 0 || byId("game").classList.contains("reviewing");
    this.#fitted = crowded ? clamp(sideWithin(this.#room, this.#span), smallestToRead, this.#usual) : this.#usual;
    this.#zoom = zoomed ? Math.max(this.#zoom, this.#fitted) : this.#fitted;
    this.#field.style.inset = `0 ${edges.x}px ${edges.y}px 0`;
    this.#place();
  }

  /**
   * Brings a rectangle of the grid into view, and zooms out if it must.
   * @param {Point} a
   * @param {Point} b the opposite corner
   */
  frame(a, b) {
    const span = { x: Math.abs(a.x - b.x) + 1, y: Math.abs(a.y - b.y) + 1 };
    this.#zoom = clamp(sideWithin(this.#room, span), smallestToRead, this.#zoom);
    this.#show({ x: Math.min(a.x, b.x), y: Math.min(a.y, b.y) }, span);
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
    this.#show({ x: place.x - 1, y: place.y - 1 }, { x: 3, y: 3 });
  }

  /**
   * @param {Point} first
   * @param {Point} span
   */
  #show(first, span) {
    for (const axis of /** @type {const} */ (["x", "y"])) {
      const [start, end] = [first[axis] * this.side, (first[axis] + span[axis]) * this.side];
      this.#corner[axis] = clamp(this.#corner[axis], ruler[axis] - start, this.#room[axis] - margin - end);
    }
    this.#place();
  }

  /**
   * Where the grid's edge lies when it is centred on the stage.
   * @param {"x" | "y"} axis
   * @param {number} side
   */
  #home(axis, side) {
    const spare = this.#stage[axis] - margin - this.#span[axis] * side;
    return Math.max(ruler[axis], (spare + (axis === "y" ? ruler.y - this.#reserved : margin)) / 2);
  }

  #place() {
    for (const axis of /** @type {const} */ (["x", "y"])) {
      const spare = this.#room[axis] - margin - this.#span[axis] * this.side;
      this.#corner[axis] = spare >= ruler[axis] ? Math.min(this.#home(axis, this.side), spare) : clamp(this.#corner[axis], spare, ruler[axis]);
    }
    const [x, y] = [this.#corner.x, this.#corner.y].map((length) => Math.round(length * devicePixelRatio) / devicePixelRatio);
    this.#field.style.setProperty("--cell", `${this.side}px`);
    byId("grid").style.translate = `${x}px ${y}px`;
    byId("top-ruler").style.translate = `${x}px ${Math.max(0, y - ruler.y)}px`;
    byId("side-ruler").style.translate = `${Math.max(0, x - ruler.x)}px ${y}px`;
    this.#changed();
  }
}
