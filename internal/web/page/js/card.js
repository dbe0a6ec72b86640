// The card on which the page speaks. It always has room of its own.
import { announce, byId, paragraphs, squeeze } from "./dom.js";
import { noteChange } from "./doubletap.js";

/** @import {Camera} from "./camera.js" */

const passingFor = 5000;
const narrowest = 190;
const widest = 320;
/** Its margins, on two sides together. */
const gap = 12;

export class Card {
  #element = byId("card");
  #camera;
  #timer = 0;
  #passing = false;

  /**
   * @param {Camera} camera
   * @param {() => void} close
   */
  constructor(camera, close) {
    this.#camera = camera;
    byId("close-card").addEventListener("click", close);
    // In the header it has the face's place, so a tap there must not make it go.
    byId("card-text").addEventListener("click", () => (this.#inHeader ? this.#waitToPass() : close()));
  }

  get shown() {
    return !this.#element.hidden;
  }

  get #inHeader() {
    return this.#element.parentElement === byId("header");
  }

  /**
   * @param {string[]} lines
   * @param {boolean} passing it goes by itself
   * @param {boolean} midPlay a finger may be on its way to a cell, so the board should keep still
   */
  show(lines, passing, midPlay) {
    byId("card-text").replaceChildren(...paragraphs(lines));
    this.#element.hidden = false;
    this.#passing = passing;
    this.place(midPlay);
    this.#waitToPass();
    announce(lines.join(" "));
  }

  /** @param {boolean} midPlay */
  hide(midPlay) {
    clearTimeout(this.#timer);
    // On a board that overflows, cells take its place.
    if (midPlay && this.shown && !this.#inHeader) noteChange(this.#element);
    this.#element.hidden = true;
    this.place(midPlay);
  }

  #waitToPass() {
    clearTimeout(this.#timer);
    if (!this.#passing) return;
    this.#timer = setTimeout(() => {
      if (this.#inHeader) noteChange(byId("header"));
      this.hide(true);
    }, passingFor);
  }

  /** Gives the header back, until the card is next placed. */
  withdraw() {
    byId("header").classList.remove("speaking");
    byId("stage").classList.remove("sideways");
    if (this.#inHeader) byId("stage").append(this.#element);
    this.#element.style.fontSize = "";
  }

  /**
   * Puts the card where the board leaves room. Failing that it tries the header, unless it is there to be studied, and then it takes room from the board.
   * @param {boolean} midPlay
   */
  place(midPlay) {
    const card = this.#element, camera = this.#camera;
    this.withdraw();
    camera.leave({ x: 0, y: 0 }, midPlay);
    const { spare } = camera;
    const below = { x: 0, y: card.offsetHeight + gap };
    const beside = { x: Math.max(narrowest, Math.min(widest, spare.x - gap)) + gap, y: 0 };
    const free = [below, beside].find(({ x, y }) => (x ? x <= spare.x : y <= spare.y));
    if (this.shown && (free || !(this.#passing || midPlay) || !this.#tryHeader())) {
      const edges = free ?? (camera.sideLeftBy(beside) > camera.sideLeftBy(below) ? beside : below);
      byId("stage").classList.toggle("sideways", edges === beside);
      card.style.setProperty("--width", `${beside.x - gap}px`);
      camera.leave(edges, midPlay && Boolean(free));
    }
  }

  #tryHeader() {
    byId("header").classList.add("speaking");
    byId("header").append(this.#element);
    if (!squeeze(this.#element)) this.withdraw();
    return this.#inHeader;
  }
}
