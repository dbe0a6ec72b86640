// Discord's markdown, as DOM nodes.
import { el } from "./dom.js";
import { withEmoji } from "./emoji.js";
import { timestamp } from "./timestamp.js";
import { words } from "./words.js";

const wrapIn = (tag) => ([, inner], users) => el(tag, {}, parse(inner, users, spans));

function spoiler([, inner], users) {
  const content = el("span", { inert: true }, parse(inner, users, spans));
  const reveal = () => {
    Object.assign(cover, { role: null, ariaLabel: null, onclick: null, onkeydown: null }).removeAttribute("tabindex");
    content.inert = false;
  };
  const onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), reveal());
  const cover = el("span.spoiler", { role: "button", ariaLabel: words().spoiler, tabIndex: 0, onclick: reveal, onkeydown }, content);
  return cover;
}

const mention = ([, id], users) => el("span.mention", {}, `@${users.find((user) => user.id === id)?.name ?? words().unknownUser}`);

const link = (text, href) => el("a", { href, target: "_blank", rel: "noreferrer" }, text);

// Each rule is a pattern and what to draw for it. The longest match wins, and of equals the first.
const spans = [
  [/\\([^\p{L}\p{N}\s])/uy, ([, character]) => character],
  [/```(?:[\w+-]*\n)?(.+?)\n?```\n?/sy, ([, code]) => el("pre", {}, code)],
  [/(``?)(.+?)\1(?!`)/sy, ([, , code]) => el("code", {}, code)],
  [/\|\|((?:\\.|[^\\])+?)\|\|/sy, spoiler],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/sy, wrapIn("strong")],
  [/__((?:\\.|[^\\])+?)__(?!_)/sy, wrapIn("u")],
  [/~~((?:\\.|[^\\])+?)~~/sy, wrapIn("s")],
  [/\*(?!\s)((?:\*\*|\\.|[^\\*])+?)(?<!\s)\*(?!\*)/sy, wrapIn("em")],
  [/\b_((?:\\.|[^\\_])+?)_\b/sy, wrapIn("em")],
  [/<@!?(\d+)>/y, mention],
  [/<(\/[^:<>]+):\d+>/y, ([, command]) => el("span.mention", {}, command)],
  [/<t:(-?\d{1,12})(?::([tTdDfFR]))?>/y, ([, seconds, style]) => timestamp(seconds, style)],
  [/\[([^[\]\n]+)\]\(<?(https?:\/\/[^\s<>)]+)>?\)/y, ([, text, href]) => link(text, href)],
  [/<(https?:\/\/[^\s<>]+)>|https?:\/\/[^\s<>]*[^\s<>.,:;"')\]]/y, ([bare, href = bare]) => link(href, href)],
];

const blocks = [
  [/^(#{1,3}) +(.+)\n?/my, ([, marks, text], users) => el(`h${marks.length}`, {}, parse(text, users, spans))],
  [/^-# +(.+)\n?/my, wrapIn("small")],
  [/^(?:> .*\n?)+/my, ([lines], users) => el("blockquote", {}, parse(lines.replace(/^> /gm, ""), users, spans))],
  [/^ *[-*] +(.+)\n?/my, wrapIn("div.bullet")],
  ...spans,
];

function parse(text, users, rules) {
  const nodes = [];
  let plainFrom = 0;
  for (let at = 0; at < text.length; ) {
    const found = matchAt(text, at, rules);
    if (!found) {
      at += text.codePointAt(at) > 0xffff ? 2 : 1;
      continue;
    }
    nodes.push(...withEmoji(text.slice(plainFrom, at)), found.draw(found.match, users));
    plainFrom = at += found.match[0].length;
  }
  return [...nodes, ...withEmoji(text.slice(plainFrom))];
}

function matchAt(text, at, rules) {
  let best = null;
  for (const [pattern, draw] of rules) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match && match[0].length > (best?.match[0].length ?? 0)) best = { match, draw };
  }
  return best;
}

// markdown draws a text. Mentions are looked up among users.
export const markdown = (text, users) => el("div.markdown", {}, parse(text.trim(), users, blocks));
