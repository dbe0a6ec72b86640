// Wires the page together.
import { complain } from "./actions.js";
import { watch } from "./api.js";
import { startComposer, updateComposer } from "./composer.js";
import { byId } from "./dom.js";
import { moveSeat } from "./seat.js";
import { drawStarters } from "./starters.js";
import { drawSwitches } from "./switches.js";
import { refreshTimestamps } from "./timestamp.js";
import { clearTranscript, showMessages } from "./transcript.js";

let stopWatching;

function show(view) {
  byId("offline").hidden = true;
  updateComposer(view);
  showMessages(view);
}

// A browser allows a site six connections, so a hidden tab gives its own up.
function watchWhileVisible() {
  stopWatching?.();
  stopWatching = document.hidden ? null : watch(show, () => (byId("offline").hidden = false));
}

function takeSeat() {
  drawSwitches((name, value) => {
    moveSeat(name, value);
    takeSeat();
  });
  complain(null);
  clearTranscript();
  watchWhileVisible();
}

startComposer();
drawStarters();
takeSeat();
document.addEventListener("visibilitychange", watchWhileVisible);
setInterval(refreshTimestamps, 1000);
