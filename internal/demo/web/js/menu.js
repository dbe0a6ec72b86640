// A select menu. Its list is a dialog, so an edit of the message leaves it open.
import { el, showDialog } from "./dom.js";
import { drawEmoji } from "./emoji.js";
import { words } from "./words.js";

const tallest = 360;
// A list that opens upward hides the board, so it does that only with less room than this below.
const shortest = 170;

// placeBy tells the style sheet where the list goes on a wide screen.
function placeBy(dialog, anchor) {
  const box = anchor.getBoundingClientRect();
  const below = innerHeight - box.bottom;
  const opensUp = below < shortest && box.top > below;
  const place = {
    left: `${box.left}px`,
    width: `${box.width}px`,
    top: opensUp ? "auto" : `${box.bottom + 4}px`,
    bottom: opensUp ? `${innerHeight - box.top + 4}px` : "auto",
    room: `${Math.min(tallest, (opensUp ? box.top : below) - 12)}px`,
  };
  for (const [name, value] of Object.entries(place)) dialog.style.setProperty(`--${name}`, value);
}

function stepFocus(event) {
  const sibling = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key];
  if (!sibling) return;
  event.preventDefault();
  event.target[sibling]?.focus();
}

function openList({ options, placeholder, min_values: least = 1, max_values: most = 1 }, anchor, onPick) {
  const picked = new Set(options.filter((option) => option.default).map((option) => option.value));
  let touched = false;
  const allowed = () => picked.size >= least && picked.size <= most;
  const finish = () => {
    dialog.close();
    if (touched && allowed()) onPick([...picked]);
  };
  const toggle = (value) => {
    touched = true;
    if (most === 1) picked.clear();
    if (!picked.delete(value)) picked.add(value);
    if (most === 1) finish();
    else refresh();
  };
  const refresh = () => {
    for (const row of rows) row.ariaSelected = picked.has(row.value);
    confirm.disabled = !allowed();
  };
  const rows = options.map(({ label, value, description, emoji }) =>
    el("button", { role: "option", value, onclick: () => toggle(value) },
      emoji && drawEmoji(emoji.name),
      el("span.option-text", {}, el("span.label", {}, label), description && el("small", {}, description))));
  const confirm = el("button.button.primary", { onclick: finish }, words().select);
  const list = el("div", { role: "listbox", ariaLabel: placeholder, ariaMultiSelectable: most > 1, onkeydown: stepFocus }, rows);
  const dialog = el("dialog.options", {}, el("div", {}, el("h2", {}, placeholder), list, most > 1 && confirm));
  refresh();
  placeBy(dialog, anchor);
  showDialog(dialog, finish); // Discord sends a menu's picks when a click closes it.
}

export function drawMenu(menu, onPick) {
  const chosen = menu.options.filter((option) => option.default).map((option) => option.label).join(", ");
  const placeholder = menu.placeholder ?? words().emptyMenu;
  const onclick = () => openList({ ...menu, placeholder }, box, (values) => onPick(values, box));
  const box = el("button.menu", { disabled: menu.disabled, ariaHasPopup: "listbox", title: placeholder, onclick },
    chosen ? el("span.label", {}, chosen) : el("span.label.placeholder", {}, placeholder));
  return box;
}
