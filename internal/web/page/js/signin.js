// How the page proves who plays: by a link, by Discord, and from then on by the pass that the server gives.

import { Activity, instance } from "./activity.js";
import { ask } from "./dialogs.js";
import { recall, remember } from "./memory.js";
import { setup } from "./setup.js";
import { say } from "./words.js";

const activity = instance && setup.clientId ? new Activity(setup.clientId) : undefined;
/** A link starts with this many characters that depend on its player alone. */
const ownerLength = 12;

/**
 * A sign-in is always read and kept whole, since another tab may have another player's.
 * @param {import("./memory.js").Shelf} shelf
 */
const keptOn = (shelf) => ({ link: recall(shelf, "link") ?? "", name: recall(shelf, "name") ?? "", pass: recall(shelf, "pass") ?? "" });

/** This tab's, and then the browser's latest. */
const earlier = [keptOn("sessionStorage"), keptOn("localStorage")].filter(({ pass }) => pass);

let link = location.hash.slice(1);
// A link that this browser has used before goes on working for as long as its pass.
let player = earlier.find((kept) => !link || kept.link === link) ?? { link, name: "", pass: "" };
let switchAsked = false;
let signedIn = false;

// A second link pasted over the first changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

/** @returns {Promise<import("./protocol.js").Credentials>} */
export async function credentials() {
  if (signedIn) return { pass: player.pass, instance: instance || undefined };
  if (activity && instance) return { code: await activity.authorize(), instance, pass: player.pass };
  await askBeforeSwitching();
  return { link, pass: player.pass };
}

/** Someone else's link would have this browser play their games, and use up their daily. */
async function askBeforeSwitching() {
  const [known] = earlier;
  const isAnothers = link && link.length === known?.link.length && link.slice(0, ownerLength) !== known.link.slice(0, ownerLength);
  if (!isAnothers || switchAsked) return;
  switchAsked = true;
  const Name = known.name || say("web.someone");
  const text = say("web.switch-question", { Name: Name.replace(/[\\*`]/g, "\\$&") });
  if ((await ask(text, [say("web.switch")], say("web.stay", { Name }))) === 0) return;
  link = "";
  player = known;
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {import("./protocol.js").Update} update */
export function keepSignIn({ welcome, pass }) {
  // Play needs nothing that this unlocks, so a refusal costs nothing.
  if (welcome?.accessToken) activity?.authenticate(welcome.accessToken).catch(() => {});
  if (!pass) return;
  player = { link: player.link, name: welcome?.name ?? player.name, pass };
  signedIn = true;
  for (const [key, value] of Object.entries(player)) {
    remember("sessionStorage", key, value);
    if (!activity) remember("localStorage", key, value);
  }
  if (!activity) history.replaceState(null, "", location.pathname + location.search);
}
