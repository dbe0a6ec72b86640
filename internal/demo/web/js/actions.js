// Carries out what the visitor does, and says so when it fails.
import { act } from "./api.js";
import { byId } from "./dom.js";
import { openForm } from "./form.js";
import { words } from "./words.js";

// complain shows an error above the message box, or with none clears it.
export function complain(error) {
  Object.assign(byId("complaint"), { hidden: !error, textContent: error ? words().failed(error.message) : "" });
}

// perform resolves to whether the action went through. Its control is busy meanwhile.
export async function perform(action, control) {
  if (control.ariaBusy === "true") return false;
  control.ariaBusy = "true";
  complain(null);
  try {
    const { form } = await act(action);
    if (form) openForm(form);
    return true;
  } catch (error) {
    complain(error);
    return false;
  } finally {
    control.ariaBusy = null;
  }
}
