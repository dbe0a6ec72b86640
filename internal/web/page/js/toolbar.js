// The buttons below the board.

import { byId, element, icon } from "./dom.js";
import { label, say } from "./words.js";

/** @type {Record<string, string>} */
const labels = {
  hint: "web.hint", odds: "web.odds", undo: "web.undo", why: "web.why", again: "web.again", harder: "web.harder",
  rematch: "web.rematch", accept: "web.accept", claim: "web.claim", menu: "web.new-game",
  proof: "web.proof", review: "web.review", puzzle: "web.next-puzzle", patterns: "web.patterns",
};
const primary = ["again", "rematch", "accept", "claim", "puzzle"];
const withIcon = ["hint", "odds"];

export class Toolbar {
  #switch = byId("switch");
  #shown = "";
  #command;

  /** @param {(action: string) => void} command */
  constructor(command) {
    this.#command = command;
    // A finger throws the switch as it lands, since no click follows while the other thumb is on the board.
    let touched = false;
    addEventListener("pointerdown", (event) => {
      touched = event.pointerType === "touch" && event.composedPath().includes(this.#switch);
      if (touched) this.flagging = !this.flagging;
    });
    this.#switch.addEventListener("click", (event) => {
      if (!touched || event.detail === 0) this.flagging = !this.flagging;
    });
  }

  /** Whether a tap flags and a long press opens. */
  get flagging() {
    return !this.#switch.hidden && this.#switch.getAttribute("aria-checked") === "true";
  }

  set flagging(on) {
    this.#switch.setAttribute("aria-checked", String(on));
  }

  /** @param {import("./protocol.js").Board} board */
  draw(board) {
    const pencil = Boolean(board.actions?.includes("pencil"));
    this.#switch.hidden = board.state !== "running" || !(pencil || board.actions?.includes("flag"));
    byId("switch-on").textContent = say(pencil ? "web.pencil" : "web.flag");
    label(this.#switch, say(pencil ? "web.pencil-mode" : "web.flag-mode"));
    const actions = (board.actions ?? []).filter((action) => action in labels);
    if (board.state !== "running" && !actions.some((action) => primary.includes(action))) actions.push("menu");
    if (this.#shown === actions.join()) return;
    this.#shown = actions.join();
    byId("actions").replaceChildren(...actions.map((action) => this.#button(action)));
  }

  /** @param {import("./camera.js").Camera} camera */
  drawZoom({ zoomed, shrunk, worthZooming }) {
    const button = byId("zoom");
    const name = zoomed ? "zoom-out" : "zoom-in";
    button.hidden = !worthZooming;
    button.classList.toggle("primary", shrunk);
    label(button, say(zoomed ? "web.zoom-out" : "web.zoom-in"));
    if (button.dataset.shown !== name) button.replaceChildren(icon(name));
    button.dataset.shown = name;
  }

  /** @param {string} action */
  #button(action) {
    const button = element("button", { "data-action": action }, say(labels[action]));
    if (primary.includes(action)) button.className = "primary";
    if (withIcon.includes(action)) button.prepend(icon(action));
    button.addEventListener("click", () => this.#command(action));
    return button;
  }
}
