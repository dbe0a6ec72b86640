// Discord's markdown, as DOM nodes.
import { el } from "./dom.js";
import { drawApplicationEmoji, withEmoji } from "./emoji.js";
import { timestamp } from "./timestamp.js";
import { words } from "./words.js";

const wrapIn = (tag) => ([, inner], view) => el(tag, {}, parse(inner, view, spans));

function spoiler([, inner], view) {
  const content = el("span", { inert: true }, parse(inner, view, spans));
  const reveal = () => {
    Object.assign(cover, { role: null, ariaLabel: null, onclick: null, onkeydown: null }).removeAttribute("tabindex");
    content.inert = false;
  };
  const onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), reveal());
  const cover = el("span.spoiler", { role: "button", ariaLabel: words().spoiler, tabIndex: 0, onclick: reveal, onkeydown }, content);
  return cover;
}

const mention = (list, sign) => ([, id], view) =>
  el("span.mention", {}, `${sign}${view[list]?.find((named) => named.id === id)?.name ?? words().unknown[list]}`);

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
  [/<@!?(\d+)>/y, mention("users", "@")],
  [/<@&(\d+)>/y, mention("roles", "@")],
  [/<#(\d+)>/y, mention("channels", "#")],
  [/<a?:(\w{2,32}):(\d+)>/y, ([, name, id]) => drawApplicationEmoji(name, id)],
  [/<(\/[^:<>]+):\d+>/y, ([, command]) => el("span.mention", {}, command)],
  [/<t:(-?\d{1,12})(?::([tTdDfFR]))?>/y, ([, seconds, style]) => timestamp(seconds, style)],
  [/\[([^[\]\n]+)\]\(<?(https?:\/\/[^\s<>)]+)>?\)/y, ([, text, href], view) => link(parse(text, view, spans), href)],
  [/<(https?:\/\/[^\s<>]+)>|https?:\/\/[^\s<>]*[^\s<>.,:;"')\]]/y, ([bare, href = bare]) => link(href, href)],
];

const blocks = [
  [/^(#{1,3}) +(.+)\n?/my, ([, marks, text], view) => el(`h${marks.length}`, {}, parse(text, view, spans))],
  [/^-# +(.+)\n?/my, wrapIn("small")],
  [/^(?:> .*\n?)+/my, ([lines], view) => el("blockquote", {}, parse(lines.replace(/^> /gm, ""), view, spans))],
  [/^ *[-*] +(.+)\n?/my, wrapIn("div.bullet")],
  ...spans,
];

function parse(text, view, rules) {
  const nodes = [];
  let plainFrom = 0;
  for (let at = 0; at < text.length; ) {
    const found = matchAt(text, at, rules);
    if (!found) {
      at += text.codePointAt(at) > 0xffff ? 2 : 1;
      continue;
    }
    nodes.push(...withEmoji(text.slice(plainFrom, at)), found.draw(found.match, view));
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

// markdown draws a text. Mentions are looked up among the view's users, roles and channels.
export const markdown = (text, view) => el("div.markdown", {}, parse(text.trim(), view, blocks));
