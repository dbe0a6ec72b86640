// Commands that run on one click.
import { perform } from "./actions.js";
import { byId, el } from "./dom.js";

const starters = ["/puzzle", "/minesweeper level:expert board:think", "/minesweeper level:expert", "/minesweeper level:mini", "/minesweeper", "/learn", "/daily", "/duel", "/race", "/leaderboard", "/stats", "/setup", "/help"];

export function drawStarters() {
  byId("starters").replaceChildren(...starters.map((text) =>
    el("button", { onclick: (event) => perform({ kind: "command", text }, event.currentTarget) }, text)));
}
