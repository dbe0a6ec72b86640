// Carries out what the visitor does, and says so when it fails.
import { act } from "./api.js";
import { byId } from "./dom.js";
import { openForm } from "./form.js";
import { words } from "./words.js";

// complain shows an error above the message box, or with none clears it.
export function complain(error) {
  Object.assign(byId("complaint"), { hidden: !error, textContent: error ? words().failed(error.message) : "" });
}

const inFlight = new WeakMap(); // control → how many of its actions await an answer

// whileBusy marks a control until the work ends. It stays live, so a double tap reaches the bot.
export async function whileBusy(control, work) {
  const count = (change) => {
    inFlight.set(control, (inFlight.get(control) ?? 0) + change);
    control.ariaBusy = inFlight.get(control) > 0 ? "true" : null;
  };
  count(1);
  try {
    return await work;
  } finally {
    count(-1);
  }
}

export async function deliver(action, from) {
  const { form, activity } = await act(action, from);
  if (form) openForm(form);
  if (activity) window.open(activity, "_blank", "noopener");
}

// perform resolves to whether the action went through.
export function perform(action, control) {
  complain(null);
  return whileBusy(control, deliver(action)).then(() => true, (error) => (complain(error), false));
}
