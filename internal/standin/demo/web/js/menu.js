// A select menu. Its list is a dialog, so an edit of the message leaves it open.
import { el, showDialog } from "./dom.js";
import { drawPartialEmoji, withEmoji } from "./emoji.js";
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

const onPhone = matchMedia("(max-width: 700px)");

// The list that is open, if any: the key and version of its menu, and a way to fill it afresh.
let open;

// What each menu last sent. Discord shows that pick, and will not send it again, until the message is updated.
const sentPicks = new Map(); // key → { version, values }

const samePicks = (a, b) => a.length === b.length && a.every((value) => b.includes(value));

function fillList(dialog, { options, placeholder, min_values: least = 1, max_values: most = 1 }, shown, onPick) {
  const picked = new Set(shown);
  const allowed = () => picked.size >= least && picked.size <= most;
  const finish = () => {
    dialog.close();
    if (allowed() && !samePicks([...picked], shown)) onPick([...picked]);
  };
  const toggle = (value) => {
    const unticking = picked.has(value) && (most > 1 || least === 0);
    if (most === 1) picked.clear();
    if (unticking) picked.delete(value);
    else picked.add(value);
    if (most === 1) finish();
    else refresh();
  };
  const refresh = () => {
    for (const row of rows) row.ariaSelected = picked.has(row.value);
    Object.assign(confirm, { disabled: !allowed(), textContent: words().select(picked.size) });
  };
  const rows = options.map(({ label, value, description, emoji }) =>
    el("button", { role: "option", value, onclick: () => toggle(value) },
      emoji && drawPartialEmoji(emoji),
      el("span.option-text", {}, el("span.label", {}, label), description && el("small", {}, description))));
  const confirm = el("button.button.primary", { onclick: finish });
  const cancel = el("button.button.secondary", { onclick: () => dialog.close() }, words().cancel);
  const list = el("div", { role: "listbox", ariaLabel: placeholder, ariaMultiSelectable: most > 1, onkeydown: stepFocus }, rows);
  dialog.replaceChildren(el("div", {}, el("h2", {}, placeholder), list, most > 1 && el("div.actions", {}, cancel, confirm)));
  refresh();
  return finish;
}

// drawMenu draws the menu that key names, in one version of its message. onPick resolves to whether the pick went through.
export function drawMenu(menu, { key, version }, onPick) {
  const placeholder = menu.placeholder ?? words().emptyMenu;
  const defaults = menu.options.filter((option) => option.default).map((option) => option.value);
  const shown = () => (sentPicks.get(key)?.version === version ? sentPicks.get(key).values : defaults);
  const showPicks = () => {
    const chosen = menu.options.filter((option) => shown().includes(option.value));
    const emoji = chosen.length === 1 && chosen[0].emoji;
    box.replaceChildren(chosen.length
      ? el("span.label", {}, emoji && [drawPartialEmoji(emoji), " "], chosen.map((option) => option.label).join(", "))
      : el("span.label.placeholder", {}, withEmoji(placeholder)));
  };
  const send = async (values) => {
    sentPicks.set(key, { version, values });
    showPicks();
    if (await onPick(values, box)) return;
    sentPicks.delete(key);
    showPicks();
  };
  const fill = (dialog) => (open = { key, version, dialog, finish: fillList(dialog, { ...menu, placeholder }, shown(), send) });
  const onclick = () => {
    const dialog = el("dialog.options", {});
    fill(dialog);
    placeBy(dialog, box);
    // A click beside the list sends its picks on Discord's desktop, and cancels a phone's sheet.
    showDialog(dialog, () => (onPhone.matches ? dialog.close() : open.finish()));
  };
  const box = el("button.menu", { name: menu.custom_id, disabled: menu.disabled, ariaHasPopup: "listbox", title: placeholder, onclick });
  showPicks();
  // An update of the message resets the half-made picks of everyone who has its menu open.
  if (open?.dialog.open && open.key === key && open.version !== version) {
    if (menu.disabled) open.dialog.close();
    else fill(open.dialog);
  }
  return box;
}
