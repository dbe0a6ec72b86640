// The seat is who is looking, where, and in which language. It lives in the
// address, so a reload keeps it and two tabs can be two players.

import languages from "./languages.js";

export const seatChoices = { channel: ["server", "daily", "dm"], player: ["1", "2", "3", "4"], language: languages };

export const seat = { channel: "server", player: "1", language: languages.find((code) => navigator.language.startsWith(code.slice(0, 2))) ?? languages[0] };

for (const [name, value] of new URLSearchParams(location.search)) {
  if (Object.hasOwn(seatChoices, name) && seatChoices[name].includes(value)) seat[name] = value;
}

export const seated = (path, from = seat) => `${path}?${new URLSearchParams(from)}`;

export function moveSeat(name, value) {
  seat[name] = value;
  history.replaceState(null, "", seated(""));
}
