// The review of a finished game: a timeline that can be dragged, played and stepped, with its key moments marked.

import { announce, byId, element, icon, paragraphs } from "./dom.js";
import { label, say } from "./words.js";

/** @import {Board, Command, Note, Review} from "./protocol.js" */

/**
 * What the timeline asks of the game on screen.
 * @typedef {object} Stage
 * @property {(board: Board, note: Note | undefined) => void} show
 * @property {(command: Command) => void} send
 * @property {() => void} enter
 * @property {(board: Board) => void} leave
 */

/** A chat game can rest for days, so playing skips what is left of a longer pause. */
const longestPause = 20_000;

export class Timeline {
  #slider = /** @type {HTMLInputElement} */ (byId("slider"));
  #stage;
  /** @type {{review: Review, board: Board} | undefined} */
  #open;
  #step = 0;
  #timer = 0;
  #wantsOdds = false;
  /** @type {Map<number, number[]>} */
  #odds = new Map();

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber));
    /** @type {Record<string, () => void>} */
    const buttons = {
      earlier: () => this.#toMoment(-1), later: () => this.#toMoment(1), play: () => this.#togglePlay(), "past-odds": () => this.#toggleOdds(),
      try: () => this.#ask("try"), practise: () => this.#ask("practise"), "close-review": () => this.close(),
      drill: () => this.#open?.review.drill && this.#stage.send(this.#open.review.drill.command),
    };
    for (const [id, pressed] of Object.entries(buttons)) byId(id).addEventListener("click", pressed);
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowLeft: () => this.#goTo(this.#step - 1), ArrowRight: () => this.#goTo(this.#step + 1), Home: () => this.#goTo(0), End: () => this.#goTo(Infinity),
      ArrowUp: buttons.earlier, ArrowDown: buttons.later, Space: buttons.play, KeyO: buttons["past-odds"], Escape: buttons["close-review"],
    };
    addEventListener("keydown", (event) => {
      const act = keys[event.code];
      if (!this.#open || !act || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      act();
    }, { capture: true });
  }

  get isOpen() {
    return Boolean(this.#open);
  }

  get #last() {
    return (this.#open?.review.frames.length ?? 1) - 1;
  }

  /**
   * @param {Review} review
   * @param {Board} board
   */
  open(review, board) {
    this.#open = { review, board };
    byId("drill").hidden = !review.drill;
    byId("drill").textContent = review.drill?.label ?? "";
    this.#odds.clear();
    this.#wantsOdds = false;
    this.#slider.max = String(this.#last);
    byId("marks").replaceChildren(...review.moments.map(({ step, fault }) => {
      const mark = element("i", { class: fault ? "fault" : "" });
      mark.style.left = `${(100 * step) / Math.max(1, this.#last)}%`;
      return mark;
    }));
    // The first is for a plain move.
    const texts = [[], review.summary, ...review.moments.map(({ note }) => note.lines)];
    byId("review-text").replaceChildren(...texts.map((lines) => element("div", {}, ...paragraphs(lines))));
    byId("game").classList.add("reviewing");
    this.#stage.enter();
    this.#goTo(review.step ?? Infinity);
  }

  /** Puts the game's own board back. */
  close() {
    const board = this.#open?.board;
    this.#pause();
    this.#open = undefined;
    byId("game").classList.remove("reviewing");
    if (board) this.#stage.leave(board);
  }

  /** @param {{step: number, odds: number[]}} answer */
  receiveOdds({ step, odds }) {
    this.#odds.set(step, odds);
    this.#draw();
  }

  /** @param {number} step */
  #goTo(step) {
    this.#pause();
    this.#step = Math.max(0, Math.min(step, this.#last));
    this.#draw();
  }

  /**
   * Past either end lies the summary.
   * @param {1 | -1} direction
   */
  #toMoment(direction) {
    const steps = this.#open?.review.moments.map(({ step }) => step) ?? [];
    const from = this.#step === this.#last && direction > 0 ? -1 : this.#step;
    this.#goTo((direction > 0 ? steps.find((step) => step > from) : steps.findLast((step) => step < from)) ?? Infinity);
  }

  #togglePlay() {
    if (this.#timer) return this.#goTo(this.#step);
    if (this.#step === this.#last) this.#step = 0;
    const frames = this.#open?.review.frames ?? [];
    // Each step is timed from the last one's due time, so that delays do not add up.
    let due = performance.now();
    const advance = () => {
      this.#timer = 0;
      if (this.#step < this.#last) {
        due += Math.min(longestPause, frames[this.#step + 1].at - frames[this.#step].at);
        this.#timer = setTimeout(() => {
          this.#step++;
          advance();
        }, due - performance.now());
      }
      this.#draw();
    };
    advance();
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #toggleOdds() {
    this.#wantsOdds = !this.#wantsOdds;
    this.#goTo(this.#wantsOdds ? Math.min(this.#step, this.#last - 1) : this.#step);
  }

  /** @param {string} command */
  #ask(command) {
    this.#stage.send({ do: command, game: this.#open?.board.game, step: this.#step });
  }

  /** @param {Review} review */
  #tilesNow(review) {
    const tiles = Array(this.#open?.board.tiles.length).fill(".");
    for (const frame of review.frames.slice(0, this.#step + 1)) frame.cells.forEach((cell, i) => (tiles[cell] = frame.tiles[i]));
    return tiles.join("");
  }

  #draw() {
    if (!this.#open) return;
    const { review, board } = this.#open;
    const atEnd = this.#step === this.#last;
    const playing = Boolean(this.#timer);
    const moment = playing ? undefined : review.moments.find(({ step }) => step === this.#step);
    const frame = review.frames[this.#step];
    const tiles = moment?.tiles ?? this.#tilesNow(review);
    const showsOdds = this.#wantsOdds && !atEnd && !playing && /\d/.test(tiles);
    const odds = showsOdds ? this.#odds.get(this.#step) : undefined;
    if (showsOdds && !odds) this.#askForOddsSoon();

    const flags = (/** @type {string} */ text) => text.replace(/[^F!]/g, "").length;
    const last = moment ? [moment.cell] : frame.moved;
    const past = { ...board, tiles, last, state: /** @type {const} */ ("waiting"), clock: frame.at, minesLeft: board.minesLeft + flags(board.tiles) - flags(tiles) };
    this.#stage.show(atEnd ? board : past, { lines: [], frame: atEnd ? review.frame : undefined, ...moment?.note, odds });

    const lines = moment?.note.lines ?? (atEnd ? review.summary : [say("web.move-of", { Move: this.#step, Moves: this.#last })]);
    const texts = [...byId("review-text").children];
    const current = texts[moment ? 2 + review.moments.indexOf(moment) : Number(atEnd)];
    current.replaceChildren(...paragraphs(lines));
    for (const text of texts) text.classList.toggle("current", text === current);
    byId("review-text").scrollTop = 0;
    if (moment || atEnd) announce(lines.join(" "));
    this.#slider.value = String(this.#step);
    byId("play").replaceChildren(icon(playing ? "pause" : "play"));
    label(byId("play"), say(playing ? "web.pause" : "web.play"));
    byId("past-odds").setAttribute("aria-pressed", String(this.#wantsOdds));
    byId("try").hidden = !moment?.canTry;
    byId("practise").hidden = !review.canPractise || Boolean(moment?.canTry);
  }

  /** Waits for the slider to rest, since the server limits how often it is asked. */
  #askForOddsSoon() {
    const step = this.#step;
    setTimeout(() => this.#open && step === this.#step && !this.#odds.has(step) && this.#ask("past-odds"), 250);
  }
}
