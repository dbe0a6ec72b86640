// The menu, and the questions that come before a step that cannot be taken back.

import { byId, element, emphasised } from "./dom.js";
import { keepFromFinger } from "./doubletap.js";
import { recall, remember } from "./memory.js";
import { say } from "./words.js";

/** @import {Board, Command, KindChoice, Welcome} from "./protocol.js" */

const themes = { dark: "web.dark", classic: "web.classic", contrast: "web.contrast" };

const menu = /** @type {HTMLDialogElement} */ (byId("menu"));
const question = /** @type {HTMLDialogElement} */ (byId("question"));
let savedTheme = "";

for (const dialog of [menu, question]) {
  dialog.addEventListener("click", (event) => event.target === dialog && !byId("game").hidden && dialog.close());
}
byId("close-menu").addEventListener("click", () => menu.close());

/** @param {HTMLDialogElement} dialog */
function open(dialog) {
  dialog.returnValue = "";
  if (!dialog.open) dialog.showModal();
}

/**
 * Shows the theme from /settings, or the one picked here since that was last changed.
 * @param {string} [saved]
 */
export function applyTheme(saved = recall("localStorage", "saved-theme") ?? "") {
  savedTheme = saved;
  if (saved !== recall("localStorage", "saved-theme")) pickTheme(saved);
  const theme = Object.keys(themes).find((name) => name === recall("localStorage", "theme")) ?? saved;
  document.documentElement.dataset.theme = theme || "dark";
}

/** @param {string} theme */
function pickTheme(theme) {
  remember("localStorage", "saved-theme", savedTheme);
  remember("localStorage", "theme", theme);
  document.documentElement.dataset.theme = theme || "dark";
}

function drawThemes() {
  byId("themes").replaceChildren(...Object.entries(themes).map(([theme, key]) => {
    const button = element("button", { "aria-pressed": String(theme === document.documentElement.dataset.theme) }, say(key));
    button.addEventListener("click", () => {
      pickTheme(theme);
      for (const other of byId("themes").children) other.setAttribute("aria-pressed", String(other === button));
    });
    return button;
  }));
}

/** @param {KindChoice[]} kinds */
function drawKinds(kinds) {
  byId("kinds").replaceChildren(...kinds.map((kind) => {
    const button = element("button", { "data-kind": kind.board, "aria-pressed": String(Boolean(kind.chosen)) }, kind.name);
    button.addEventListener("click", () => {
      for (const other of kinds) other.chosen = other === kind;
      for (const other of byId("kinds").children) other.setAttribute("aria-pressed", String(other === button));
      byId("kind-detail").textContent = kind.detail;
    });
    return button;
  }));
  byId("kind-detail").textContent = kinds.find((kind) => kind.chosen)?.detail ?? "";
}

/**
 * @param {Board | undefined} board
 * @param {Pick<Welcome, "levels" | "kinds">} offered
 * @param {(command: Command) => void} send
 */
export function openMenu(board, { levels: choices, kinds }, send) {
  /** @type {(command: Command, name: string, detail: string) => HTMLElement} */
  const choice = (command, name, detail) => {
    const button = element("button", { "data-level": command.level ?? command.do }, name, element("small", {}, detail));
    button.addEventListener("click", () => send(command.level ? { ...command, board: kinds.find((kind) => kind.chosen)?.board } : command));
    return button;
  };
  const levels = choices.map(({ level, name, detail }) => {
    const button = choice({ do: "start", level }, name, detail);
    if (board?.level === level) button.className = "primary";
    return button;
  });
  byId("levels").replaceChildren(
    ...levels,
    choice({ do: "puzzle" }, say("web.puzzle"), say("web.puzzle-detail")),
    choice({ do: "daily-puzzle" }, say("web.daily-puzzle"), say("web.daily-puzzle-detail")),
    choice({ do: "daily" }, say("web.daily"), say("web.daily-detail")),
  );
  drawKinds(kinds);
  drawThemes();
  tellInMenu(board?.state === "running" && board.ticking ? [say("web.game-kept")] : []);
  byId("resign").hidden = !board?.actions?.includes("resign");
  byId("close-menu").hidden = !board;
  open(menu);
  (levels.find((button) => button.className) ?? levels[0]).focus();
}

/**
 * Reports whether the menu is open to show the lines.
 * @param {string[]} lines
 */
export function tellInMenu(lines) {
  byId("menu-note").replaceChildren(...emphasised(lines.join(" ")));
  return menu.open;
}

/** Reports whether it was open. */
export function closeMenu() {
  const wasOpen = menu.open;
  menu.close();
  return wasOpen;
}

export function closeDialogs() {
  menu.close();
  question.close();
}

/**
 * Gives the index of the answer, or -1 if the player goes back.
 * @param {string} text
 * @param {string[]} answers
 * @param {string} [no]
 * @returns {Promise<number>}
 */
export function ask(text, answers, no = say("web.back")) {
  byId("question-no").textContent = no;
  menu.close();
  byId("question-text").replaceChildren(...emphasised(text));
  const buttons = answers.map((label, i) => {
    return element("button", { value: String(i), ...(answers.length === 1 && { id: "question-yes", class: "primary" }) }, label);
  });
  byId("answers").replaceChildren(byId("question-no"), ...buttons);
  open(question);
  buttons.forEach(keepFromFinger);
  return new Promise((resolve) => (question.onclose = () => resolve(Number(question.returnValue || -1))));
}
