// What stands above the board: who plays, the mine counter or scores, the face, the clock, the caption and a race's standings.

import { announce, byId, element, emphasised, icon, squeeze } from "./dom.js";
import { noteChange } from "./doubletap.js";
import { label, say } from "./words.js";

/** @import {Position} from "./position.js" */

/** @param {number} milliseconds */
function clockText(milliseconds) {
  const seconds = Math.min(Math.floor(milliseconds / 1000), 100 * 3600 - 1);
  const two = (/** @type {number} */ n) => String(n % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}:${two(seconds)}` : `${Math.floor(minutes / 60)}:${two(minutes)}:${two(seconds)}`;
}

/**
 * @param {string} id
 * @param {string} art
 * @param {string | number} text
 * @param {string} [name] what a screen reader says
 */
function show(id, art, text, name) {
  const target = byId(id);
  if (name) label(target, name);
  if (target.dataset.shown === art + text) return;
  target.dataset.shown = art + text;
  target.classList.toggle("long", String(text).length > 4);
  target.replaceChildren(icon(art), String(text));
}

export class Header {
  /** When the clock read zero, by this page's own timer. */
  #zero = 0;
  #timer = 0;
  #standings = "";
  /** The player who is signed in. */
  name = "";

  /** @param {string} standings */
  showStandings(standings) {
    this.#standings = standings;
    for (const box of [byId("standings"), byId("toolbar-standings")]) {
      const rows = emphasised(standings).flatMap((part) => {
        return typeof part === "string" ? part.split(" · ").filter(Boolean).map((row) => element("span", {}, row)) : [part];
      });
      box.replaceChildren(...rows);
      // Where they do not all fit, the leaders make way for the player's own place.
      const others = rows.filter((row) => row.localName !== "strong");
      while (!squeeze(box) && others.length) others.pop()?.remove();
    }
  }

  /** @param {string} text empty once the connection is back */
  showOffline(text) {
    if (byId("offline").textContent === text) return;
    byId("offline").textContent = text;
    byId("header").classList.toggle("offline", Boolean(text));
    squeeze(byId("offline"));
    if (text) announce(text);
    else noteChange(byId("header"));
  }

  /** Fits the texts to a screen that has changed. */
  fit() {
    [byId("caption"), byId("offline")].forEach(squeeze);
    this.showStandings(this.#standings);
  }

  /** @param {import("./protocol.js").Board} board one that has just arrived */
  receive(board) {
    clearTimeout(this.#timer);
    const caption = byId("caption");
    if (caption.dataset.shown !== board.caption) {
      caption.dataset.shown = board.caption;
      caption.replaceChildren(...emphasised(board.caption));
      squeeze(caption);
    }
    const names = board.duel?.names.map((name, seat) => (seat === board.duel?.own ? say("web.you", { Name: this.name }) : name)) ?? [this.name, ""];
    [byId("left-name").textContent, byId("right-name").textContent] = names;
    if (board.duel) return;
    // Each board took its own time to arrive. A small correction would only make the seconds stutter.
    const zero = performance.now() - board.clock;
    if (Math.abs(zero - this.#zero) > 1000) this.#zero = zero;
    const tick = () => {
      const elapsed = board.ticking ? Math.max(0, performance.now() - this.#zero) : board.clock;
      show("right-plate", "clock", clockText(elapsed), say("web.time", { Time: clockText(elapsed) }));
      if (board.deadline) byId("right-name").textContent = say("web.time-left", { Time: clockText(Math.max(0, board.deadline - elapsed)) });
      if (board.ticking) this.#timer = setTimeout(tick, 1000 - (elapsed % 1000));
    };
    tick();
  }

  /**
   * @param {Position} position
   * @param {boolean} pressing
   */
  draw({ board, minesLeft }, pressing) {
    const { duel, state, lives } = board;
    show("face", state === "won" || state === "lost" ? state : pressing ? "gasp" : "smile", "");
    ["left-plate", "right-plate"].forEach((id, seat) => {
      byId(id).classList.toggle("turn", state === "running" && duel?.turn === seat);
      if (!duel) return;
      const Mines = duel.claims[seat].length;
      show(id, `seat${seat}`, Mines, duel.names[seat] + say("web.comma") + say("web.score", { Mines }));
    });
    if (!duel) show("left-plate", "mine", minesLeft, say("web.mines-left", { Mines: minesLeft }));
    byId("lives").hidden = lives === undefined;
    if (lives !== undefined) show("lives", "heart", lives, say("web.lives", { Lives: lives }));
  }
}
