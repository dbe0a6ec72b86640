// The frame around the messages: the switches of channel, player and language, and the welcome.
import { byId, el } from "./dom.js";
import { seat, seatChoices } from "./seat.js";
import { words } from "./words.js";

const labels = {
  channel: (channel) => words().channels[channel],
  player: (number) => `Player ${number}`,
  language: (language) => words(language).ownName,
};

export function drawSwitches(onSwitch) {
  const focused = document.activeElement.id;
  const groups = Object.entries(seatChoices).map(([name, values]) =>
    el("div", { role: "group", ariaLabel: words().headings[name] },
      el("h2", {}, words().headings[name]),
      values.map((value) =>
        el("button", { id: `${name}-${value}`, ariaPressed: seat[name] === value, onclick: () => onSwitch(name, value) }, labels[name](value)))));
  byId("switches").replaceChildren(el("h1", {}, words().title), ...groups);
  if (focused) byId(focused)?.focus();

  const channel = words().channels[seat.channel];
  document.documentElement.lang = seat.language;
  document.title = words().title;
  byId("channel-name").textContent = channel;
  byId("offline").textContent = words().offline;
  byId("welcome").replaceChildren(
    el("img", { src: "mine.svg", alt: "" }), el("h2", {}, channel),
    el("p", {}, words().welcome[seat.channel]), el("p", {}, words().disclaimer));
}
