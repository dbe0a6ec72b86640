// Joins the page's parts together.

import { Connection } from "./connection.js";
import { applyTheme, closeDialogs } from "./dialogs.js";
import { byId, emphasised } from "./dom.js";
import { ignoreDoubleTaps } from "./doubletap.js";
import { Game } from "./game.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToMouse } from "./mouse.js";
import { credentials, keepSignIn } from "./signin.js";
import { listenToTouch } from "./touch.js";
import { say, speak } from "./words.js";

/** After these endings the same page can try again. */
const retried = ["web.not-authorized", "web.discord-refused", "web.too-many-pages"];

const game = new Game((message) => connection.send(message));

const connection = new Connection({
  credentials,
  updated(update) {
    keepSignIn(update);
    if (update.welcome) {
      speak(update.welcome.language);
      applyTheme(update.welcome.theme);
      game.header.showOffline("");
    }
    if (update.noGame) showNotice("", "web.new-game", () => game.openMenu());
    game.receive(update);
  },
  interrupted(reason) {
    if (byId("game").hidden) byId("notice-text").textContent = say(reason || "web.connecting");
    else game.header.showOffline(say(reason || "web.reconnecting"));
  },
  ended(reason) {
    closeDialogs();
    showNotice(say(reason), retried.includes(reason) ? "web.try-again" : undefined, connect);
  },
});

/**
 * Shows words, and perhaps one button, in place of the game.
 * @param {string} text
 * @param {string} [buttonKey]
 * @param {() => void} [pressed]
 */
function showNotice(text, buttonKey, pressed) {
  byId("game").hidden = true;
  byId("notice").hidden = false;
  byId("notice-text").replaceChildren(...emphasised(text));
  const button = byId("notice-button");
  button.hidden = !buttonKey;
  button.textContent = buttonKey ? say(buttonKey) : "";
  button.onclick = pressed ?? null;
}

function connect() {
  showNotice(say("web.connecting"));
  void connection.open();
}

ignoreDoubleTaps();
listenToTouch(game, game.camera);
listenToMouse(game, game.camera, game.grid);
listenToKeyboard(game, game.camera, game.grid, {
  n: () => game.pressFace(),
  f2: () => game.pressFace(),
  m: () => game.openMenu(),
  h: () => game.command(game.board?.actions?.includes("proof") ? "proof" : "hint"),
  o: () => game.command("odds"),
  u: () => game.command("undo"),
  escape: () => game.dismissNote(),
});
byId("face").addEventListener("click", () => game.pressFace());
byId("open-menu").addEventListener("click", () => game.openMenu());
byId("zoom").addEventListener("click", () => game.toggleZoom());
byId("way-back").addEventListener("click", () => game.goBack());
byId("resign").addEventListener("click", () => game.command("resign"));
// Laying out can resize the stage again, which an observer may not do in its own turn.
new ResizeObserver(() => requestAnimationFrame(() => game.camera.fitsStage || game.layOut(true))).observe(byId("stage"));
// iOS would zoom the whole page.
addEventListener("dblclick", (event) => event.preventDefault());

speak(navigator.language);
applyTheme();
connect();
