// The mine counter, the face and the clock; in a duel, the scores.

import { byId, element, emphasised, icon } from "./dom.js";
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
 * @param {string} [owner] whose figure it is
 */
function show(id, art, text, name, owner = "") {
  const target = byId(id);
  if (name) label(target, [owner, name].filter(Boolean).join(say("web.comma")));
  if (target.dataset.shown === art + text + owner) return;
  target.dataset.shown = art + text + owner;
  target.classList.toggle("long", String(text).length > 5);
  target.replaceChildren(icon(art), owner ? element("span", { class: "owned" }, element("small", {}, owner), String(text)) : String(text));
}

export class Header {
  /** When the clock read zero, by this page's own timer. */
  #zero = 0;
  #timer = 0;
  /** The player who is signed in. */
  name = "";

  /** @param {string} standings */
  showStandings(standings) {
    byId("standings").replaceChildren(...emphasised(standings));
  }

  /** @param {import("./protocol.js").Board} board one that has just arrived */
  receive(board) {
    clearTimeout(this.#timer);
    const caption = (timeLeft = "") => byId("caption").replaceChildren(element("span", {}, ...emphasised(board.caption), timeLeft && " · "), timeLeft);
    caption();
    if (board.duel) return;
    // Each board took its own time to arrive. A small correction would only make the seconds stutter.
    const zero = performance.now() - board.clock;
    if (Math.abs(zero - this.#zero) > 1000) this.#zero = zero;
    const tick = () => {
      const elapsed = board.ticking ? Math.max(0, performance.now() - this.#zero) : board.clock;
      show("right-plate", "clock", clockText(elapsed), say("web.time", { Time: clockText(elapsed) }));
      if (board.deadline) caption(say("web.time-left", { Time: clockText(Math.max(0, board.deadline - elapsed)) }));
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
      show(id, `seat${seat}`, Mines, say("web.score", { Mines }), seat === duel.own ? say("web.you", { Name: this.name }) : duel.names[seat]);
    });
    if (!duel) show("left-plate", "mine", minesLeft, say("web.mines-left", { Mines: minesLeft }), this.name);
    byId("lives").hidden = lives === undefined;
    if (lives !== undefined) show("lives", "heart", lives, say("web.lives", { Lives: lives }));
  }
}
