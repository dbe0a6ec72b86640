// Discord's <t:seconds:style>, which the client draws and keeps up to date.
import { byId, el } from "./dom.js";
import { seat } from "./seat.js";

const formats = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};

const day = 86400;
const unitSeconds = { year: 365 * day, month: 30 * day, day, hour: 3600, minute: 60 };

let leadMillis = 0;

// setLead says how many seconds the stand-in's clock is ahead of this one.
export function setLead(seconds) {
  leadMillis = seconds * 1000;
  refreshTimestamps();
}

const now = () => new Date(Date.now() + leadMillis);

// sentTime gives the time of a message, with the date unless that is today.
export function sentTime(date) {
  return el("time.sent", { dateTime: date.toISOString() }, sentText(date));
}

const sentText = (date) =>
  date.toDateString() === now().toDateString() ? formatTime(date, "t") : date.toLocaleString(seat.language, { ...formats.d, ...formats.t });

const clockText = () => now().toLocaleString(seat.language, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

function relative(date) {
  const seconds = (date - now()) / 1000;
  const [unit, size] = Object.entries(unitSeconds).find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(seat.language).format(Math.trunc(seconds / size), unit);
}

const formatTime = (date, style) => date.toLocaleString(seat.language, formats[style]);

export function timestamp(seconds, style = "f") {
  const date = new Date(seconds * 1000);
  const properties = { dateTime: date.toISOString(), title: formatTime(date, "F") };
  return style === "R" ? el("time.relative", properties, relative(date)) : el("time", properties, formatTime(date, style));
}

export function refreshTimestamps() {
  const show = (time, text) => time.textContent === text || (time.textContent = text);
  for (const time of document.querySelectorAll("time.relative")) show(time, relative(new Date(time.dateTime)));
  for (const time of document.querySelectorAll("time.sent")) show(time, sentText(new Date(time.dateTime)));
  show(byId("clock"), clockText());
}
