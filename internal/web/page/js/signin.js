// How the page proves who plays: by a link, by Discord, and from then on by the pass that the server gives.

import { Activity, instance } from "./activity.js";
import { ask } from "./dialogs.js";
import { recall, remember } from "./memory.js";
import { setup } from "./setup.js";
import { say } from "./words.js";

const activity = instance && setup.clientId ? new Activity(setup.clientId) : undefined;
/** A link starts with this many characters that depend on its player alone. */
const ownerLength = 12;

let link = location.hash.slice(1);
let switchAsked = false;
let signedIn = false;

// A link that this browser has used before goes on working for as long as its pass.
const usedBefore = !link || link === recall("localStorage", "link");
let pass = (link ? undefined : recall("sessionStorage", "pass")) ?? (usedBefore ? recall("localStorage", "pass") : undefined);

// A second link pasted over the first changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

/** @returns {Promise<import("./protocol.js").Credentials>} */
export async function credentials() {
  if (signedIn) return { pass, instance: instance || undefined };
  if (activity && instance) return { code: await activity.authorize(), instance, pass };
  await askBeforeSwitching();
  return { link, pass };
}

/** Someone else's link would have this browser play their games, and use up their daily. */
async function askBeforeSwitching() {
  const known = recall("localStorage", "link");
  const isAnothers = known && link.length === known.length && link.slice(0, ownerLength) !== known.slice(0, ownerLength);
  if (!isAnothers || switchAsked) return;
  switchAsked = true;
  const Name = recall("localStorage", "name") ?? say("web.someone");
  const text = say("web.switch-question", { Name: Name.replace(/[\\*`]/g, "\\$&") });
  if ((await ask(text, [say("web.switch")], say("web.stay", { Name }))) === 0) return;
  link = "";
  pass = recall("localStorage", "pass");
  remember("sessionStorage", "link", known);
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {import("./protocol.js").Update} update */
export function keepSignIn(update) {
  // Play needs nothing that this unlocks, so a refusal costs nothing.
  if (update.welcome?.accessToken) activity?.authenticate(update.welcome.accessToken).catch(() => {});
  if (!update.pass) return;
  pass = update.pass;
  signedIn = true;
  remember("sessionStorage", "pass", pass);
  if (activity) return;
  remember("localStorage", "pass", pass);
  if (update.welcome) remember("localStorage", "name", update.welcome.name);
  if (link) remember("sessionStorage", "link", link);
  remember("localStorage", "link", recall("sessionStorage", "link") ?? recall("localStorage", "link") ?? "");
  history.replaceState(null, "", location.pathname + location.search);
}
