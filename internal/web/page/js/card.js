// The card on which the page speaks. It never lies over a cell.
import { announce, byId, element, emphasised } from "./dom.js";

/** @import {Camera} from "./camera.js" */

const passingFor = 5000;
const narrowest = 190;
const widest = 320;
const gap = 12;

export class Card {
  #element = byId("card");
  #camera;
  #timer = 0;
  #passing = false;
  /** The board has been made smaller for the card. */
  crowding = false;

  /** @param {Camera} camera */
  constructor(camera) {
    this.#camera = camera;
  }

  /**
   * @param {string[]} lines
   * @param {boolean} passing it goes by itself, and the board does not move for it
   */
  show(lines, passing) {
    clearTimeout(this.#timer);
    byId("card-text").replaceChildren(...lines.map((line) => element("p", {}, ...emphasised(line))));
    this.#element.hidden = false;
    // Where the board has made room, it stays as it is until the player closes the card.
    this.#passing = passing && !this.crowding;
    this.place();
    if (this.#passing) this.#timer = setTimeout(() => this.hide(), passingFor);
    announce(lines.join(" "));
  }

  hide() {
    clearTimeout(this.#timer);
    this.#element.hidden = true;
    this.place();
  }

  /** Puts the card below the board or beside it. Failing that, a passing one lies over the header, and any other takes room from the board. */
  place() {
    const card = this.#element;
    const spare = this.#camera.spare;
    let room = { x: 0, y: 0 };
    card.className = "";
    this.crowding = false;
    if (card.hidden) return this.#camera.leave(room);
    if (card.offsetHeight + gap <= spare.y) {
      room = { x: 0, y: card.offsetHeight + gap };
    } else if (spare.x >= narrowest + gap) {
      card.className = "beside";
      card.style.setProperty("--width", `${Math.min(widest, spare.x - gap)}px`);
      room = { x: card.offsetWidth + gap, y: 0 };
    } else if (this.#passing) {
      card.className = "above";
    } else {
      room = { x: 0, y: card.offsetHeight + gap };
      this.crowding = true;
    }
    this.#camera.leave(room);
  }
}
