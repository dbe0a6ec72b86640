// Commands that run on one click.
import { perform } from "./actions.js";
import { byId, el } from "./dom.js";
import { words } from "./words.js";

// The same three as /help leads with.
const waysIn = { puzzle: "/puzzle daily:true", play: "/minesweeper level:mini", learn: "/learn" };

const others = ["/puzzle", "/minesweeper level:expert board:think", "/minesweeper level:expert", "/minesweeper", "/daily", "/duel", "/race", "/leaderboard", "/stats", "/setup", "/help"];

/** @type {(tag: string, text: string, label: string) => HTMLElement} */
const starter = (tag, text, label) => el(tag, { onclick: (event) => perform({ kind: "command", text }, event.currentTarget) }, label);

export function drawStarters() {
  const more = el("button", { ariaExpanded: false }, words().starters.more);
  const rest = others.map((text) => starter("button", text, text));
  // More… keeps its place, so that a double tap on it starts nothing.
  more.onclick = () => {
    const open = more.ariaExpanded !== "true";
    more.ariaExpanded = open;
    byId("other-starters").hidden = !open;
  };
  byId("starters").replaceChildren(
    el("div", { id: "other-starters", hidden: true }, rest),
    ...Object.entries(waysIn).map(([name, text]) => starter("button.way-in", text, words().starters[name])), more);
}
