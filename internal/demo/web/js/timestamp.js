// Discord's <t:seconds:style>, which the client draws and keeps up to date.
import { el } from "./dom.js";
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

function relative(date) {
  const seconds = (date - Date.now()) / 1000;
  const [unit, size] = Object.entries(unitSeconds).find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(seat.language).format(Math.trunc(seconds / size), unit);
}

export const formatTime = (date, style) => date.toLocaleString(seat.language, formats[style]);

export function timestamp(seconds, style = "f") {
  const date = new Date(seconds * 1000);
  const properties = { dateTime: date.toISOString(), title: formatTime(date, "F") };
  return style === "R" ? el("time.relative", properties, relative(date)) : el("time", properties, formatTime(date, style));
}

export function refreshTimestamps() {
  for (const time of document.querySelectorAll("time.relative")) {
    const text = relative(new Date(time.dateTime));
    if (time.textContent !== text) time.textContent = text;
  }
}
