// How the page proves who plays: by a link, by Discord, and from then on by the pass that the server gives.

import { Activity, instance } from "./activity.js";
import { recall, remember } from "./memory.js";
import { setup } from "./setup.js";

const activity = instance && setup.clientId ? new Activity(setup.clientId) : undefined;
const link = location.hash.slice(1);
let signedIn = false;

// A link that this browser has used before goes on working for as long as its pass.
const usedBefore = !link || link === recall("localStorage", "link");
let pass = (link ? undefined : recall("sessionStorage", "pass")) ?? (usedBefore ? recall("localStorage", "pass") : undefined);

// A second link pasted over the first changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

/** @returns {Promise<import("./protocol.js").Credentials>} */
export async function credentials() {
  if (signedIn) return { pass };
  if (activity && instance) return { code: await activity.authorize(), instance, pass };
  return { link, pass };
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
  if (link) remember("sessionStorage", "link", link);
  remember("localStorage", "link", recall("sessionStorage", "link") ?? "");
  history.replaceState(null, "", location.pathname + location.search);
}
