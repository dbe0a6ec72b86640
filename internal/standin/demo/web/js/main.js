// Wires the page together.
import { complain } from "./actions.js";
import { watch } from "./api.js";
import { startComposer, updateComposer } from "./composer.js";
import { byId } from "./dom.js";
import { moveSeat } from "./seat.js";
import { drawStarters } from "./starters.js";
import { drawSwitches } from "./switches.js";
import { refreshTimestamps, setLead } from "./timestamp.js";
import { clearTranscript, showMessages } from "./transcript.js";

let stopWatching;

function show(view) {
  byId("offline").hidden = true;
  setLead(view.lead);
  updateComposer(view);
  showMessages(view);
}

function takeSeat() {
  drawSwitches((name, value) => {
    moveSeat(name, value);
    takeSeat();
  });
  drawStarters();
  complain(null);
  clearTranscript();
  stopWatching?.();
  stopWatching = watch(show, () => (byId("offline").hidden = false));
}

startComposer();
takeSeat();
setInterval(refreshTimestamps, 1000);
