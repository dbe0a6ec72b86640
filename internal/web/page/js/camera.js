// Fits the board to the screen, and zooms and pans it. In mid-play it moves only to show what must be seen.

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
    // Before iOS 16 the field cannot clip without being scrollable, so a focused cell could shift it.
    this.#field.addEventListener("scroll", () => this.#field.scrollTo(0, 0));
  }

  /** A cell's side, in whole pixels of the screen so that every grid line is sharp. */
  get side() {
    return sharp(this.#zoom);
  }

  get zoomed() {
    return this.#zoom > this.#fitted + 1;
  }

  /** The board was made smaller for a text, and has kept still since that went. */
  get shrunk() {
    return this.side < sharp(this.#fitted);
  }

  get worthZooming() {
    return this.zoomed || this.shrunk || this.#fitted < roomy;
  }

  /** Differs whenever the cells have moved. */
  get pose() {
    return [this.side, Math.round(this.#corner.x), Math.round(this.#corner.y)].join();
  }

  /** Whether the stage is still the size that the board was fitted to. */
  get fitsStage() {
    return this.#stage.x === byId("stage").clientWidth && this.#stage.y === byId("stage").clientHeight;
  }

  /** The room below the board and to its right. */
  get spare() {
    const free = (/** @type {"x" | "y"} */ axis) => this.#stage[axis] - margin - this.#span[axis] * this.side - this.#corner[axis];
    return { x: free("x"), y: free("y") };
  }

  /**
   * The side of a cell at which the whole board keeps out of the stage's right and bottom edges.
   * @param {Point} edges
   */
  sideLeftBy(edges) {
    return sideWithin({ x: this.#stage.x - edges.x, y: this.#stage.y - edges.y }, this.#span);
  }

  /**
   * Sizes the board for the screen, and reports whether it has to lie upright.
   * @param {{columns: number, rows: number}} size
   * @param {boolean} keepZoom
   * @param {() => void} fitTexts
   */
  fit({ columns, rows }, keepZoom, fitTexts) {
    const game = byId("game");
    const measure = () => {
      fitTexts();
      this.#stage = { x: byId("stage").clientWidth, y: byId("stage").clientHeight };
    };
    const sideFor = (/** @type {Point} */ span, reserved = 0) => sideWithin({ x: this.#stage.x, y: this.#stage.y - reserved }, span);
    game.classList.remove("tight");
    measure();
    const flat = { x: columns, y: rows }, turned = { x: rows, y: columns };
    const reviewing = game.classList.contains("reviewing");
    // Opening a review should not turn the board back for the sake of a pixel.
    const worthTurning = reviewing && this.#span.x !== columns ? 0.8 : 1.1;
    const upright = sideFor(flat) < roomy && sideFor(turned) > sideFor(flat) * worthTurning;
    this.#span = upright ? turned : flat;
    game.classList.toggle("tight", sideFor(this.#span) < smallest);
    measure();
    this.#reserved = !reviewing && sideFor(this.#span, cardRoom) >= Math.min(roomy, sideFor(this.#span)) ? cardRoom : 0;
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
   * Gives up the stage's right and bottom edges. The board shrinks to stay whole, unless it is in play and had to be dragged anyway.
   * @param {Point} edges
   * @param {boolean} still the cells stay as they lie
   */
  leave(edges, still) {
    const zoomed = this.zoomed, { classList } = byId("game");
    this.#room = { x: this.#stage.x - edges.x, y: this.#stage.y - edges.y };
    const crowded = edges.x + edges.y > 0 || classList.contains("reviewing");
    const staysWhole = classList.contains("over") || this.sideLeftBy({ x: -margin, y: -margin }) >= smallest;
    this.#fitted = crowded && staysWhole ? clamp(this.sideLeftBy(edges), smallestToRead, this.#usual) : this.#usual;
    if (still) return this.#changed();
    this.#zoom = zoomed ? Math.max(this.#zoom, this.#fitted) : this.#fitted;
    this.#place();
  }

  /**
   * Brings places on the grid into view, with their neighbours if there is room. It zooms out if it must.
   * @param {Point[]} places
   */
  frame(places) {
    const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
    const first = { x: Math.min(...xs), y: Math.min(...ys) };
    const span = { x: Math.max(...xs) - first.x + 1, y: Math.max(...ys) - first.y + 1 };
    const isInView = (/** @type {"x" | "y"} */ axis) => {
      const start = this.#corner[axis] + first[axis] * this.side;
      return start >= ruler[axis] && start + span[axis] * this.side <= this.#room[axis];
    };
    if (isInView("x") && isInView("y")) return;
    this.#zoom = clamp(sideWithin(this.#room, span), smallestToRead, this.#zoom);
    this.#show({ x: first.x - 1, y: first.y - 1 }, { x: span.x + 2, y: span.y + 2 });
    this.#show(first, span);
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
