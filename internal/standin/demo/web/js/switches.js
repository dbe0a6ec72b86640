// The frame around the messages: the switches of channel, player and language, and the welcome.
import { complain, whileBusy } from "./actions.js";
import { moveClock } from "./api.js";
import { byId, el } from "./dom.js";
import { seat, seatChoices } from "./seat.js";
import { words } from "./words.js";

const labels = {
  channel: (channel) => words().channels[channel],
  player: (number) => `Player ${number}${number === "1" ? ` · ${words().manager}` : ""}`,
  language: (language) => words(language).ownName,
};

const clockSteps = { tenMinutes: 10, hour: 60, day: 24 * 60 };

// On a phone the switches are a drawer, as Discord's list of channels is.
const showDrawer = (open) => (byId("open-switches").ariaExpanded = open);

const group = (name, buttons) => el("div", { role: "group", ariaLabel: words().headings[name] }, el("h2", {}, words().headings[name]), buttons);

function clockButton([name, minutes]) {
  const onclick = (event) => {
    showDrawer(false);
    whileBusy(event.currentTarget, moveClock(minutes)).catch(complain);
  };
  return el("button", { id: `clock-${name}`, onclick }, words().clockSteps[name]);
}

export function drawSwitches(onSwitch) {
  const focused = document.activeElement.id;
  const groups = Object.entries(seatChoices).map(([name, values]) =>
    group(name, values.map((value) =>
      el("button", { id: `${name}-${value}`, ariaPressed: seat[name] === value, onclick: () => onSwitch(name, value) }, labels[name](value)))));
  byId("switches").replaceChildren(el("h1", {}, words().title), ...groups, group("clock", Object.entries(clockSteps).map(clockButton)));
  showDrawer(false);
  Object.assign(byId("open-switches"), { ariaLabel: words().switches, onclick: () => showDrawer(true) });
  byId("shade").onclick = () => showDrawer(false);
  if (focused) byId(focused)?.focus();

  const channel = words().channels[seat.channel];
  document.documentElement.lang = seat.language;
  document.title = words().title;
  byId("channel-name").textContent = channel;
  byId("player-name").textContent = labels.player(seat.player);
  byId("offline").textContent = words().offline;
  byId("welcome").replaceChildren(
    el("img", { src: "mine.svg", alt: "" }), el("h2", {}, channel),
    el("p", {}, words().welcome[seat.channel]), el("p", {}, words().disclaimer));
}
