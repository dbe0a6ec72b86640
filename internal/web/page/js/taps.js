// The taps that the server has yet to answer. They outlast a broken connection and a reload.

import { recall, remember } from "./memory.js";

/** @import {Move, Tap} from "./protocol.js" */

/** The server takes this many at once from a page that comes back. */
const mostWaiting = 100;

export class Taps {
  /** @type {Tap[]} */
  waiting = JSON.parse(recall("sessionStorage", "taps") ?? "[]");
  // Each load has a stream of its own, because a duplicated tab inherits the other's storage.
  #stream = crypto.getRandomValues(new Uint32Array(1))[0] || 1;
  #seq = this.waiting.at(-1)?.seq ?? 0;

  constructor() {
    addEventListener("beforeunload", (event) => this.waiting.length > 0 && event.preventDefault());
  }

  get full() {
    return this.waiting.length >= mostWaiting;
  }

  /**
   * @param {import("./protocol.js").Board} board the one on screen
   * @param {Move} move
   * @param {number} cell
   * @param {boolean} firstOpen has the server drop the tap if someone else has begun the game meanwhile
   */
  add({ game, steps }, move, cell, firstOpen) {
    const tap = { do: move, game, seen: steps, cell, stream: this.#stream, seq: ++this.#seq, ...(firstOpen && { firstOpen }) };
    this.#keep([...this.waiting, tap]);
    return tap;
  }

  /**
   * Gives the tap that was answered.
   * @param {number} seq
   */
  answer(seq) {
    const tap = this.waiting.find((t) => t.seq === seq);
    this.#keep(this.waiting.filter((t) => t.seq > seq));
    return tap;
  }

  /** @param {string | undefined} game */
  keepOnly(game) {
    this.#keep(this.waiting.filter((t) => t.game === game));
  }

  /** @param {Tap[]} taps */
  #keep(taps) {
    this.waiting = taps;
    remember("sessionStorage", "taps", JSON.stringify(taps));
  }
}
