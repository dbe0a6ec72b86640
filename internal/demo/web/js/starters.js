// Commands that run on one click.
import { perform } from "./actions.js";
import { byId, el } from "./dom.js";

const starters = ["/minesweeper level:mini", "/minesweeper", "/minesweeper level:expert", "/daily", "/duel", "/leaderboard", "/stats", "/help"];

export function drawStarters() {
  byId("starters").replaceChildren(...starters.map((text) =>
    el("button", { onclick: (event) => perform({ kind: "command", text }, event.currentTarget) }, text)));
}
