// The message box, and the command picker above it.
import { complain, deliver, whileBusy } from "./actions.js";
import { byId, el } from "./dom.js";
import { seat } from "./seat.js";
import { suggest } from "./suggestions.js";
import { encode, heldFile, hold, startAttaching } from "./typed/attach.js";
import { keepLineBreaks, withLineBreaks } from "./typed/linebreaks.js";
import { words } from "./words.js";

const line = byId("line");
let view = { users: [] };
let items = [];
let active = -1;
let queue = Promise.resolve();

function highlight(index) {
  active = index;
  const rows = [...byId("suggestions").children];
  rows.forEach((row, i) => (row.ariaSelected = i === active));
  rows[active]?.scrollIntoView({ block: "nearest" });
  line.setAttribute("aria-activedescendant", rows[active]?.id ?? "");
}

function showPicker({ title = "", items: offered = [], preselect = false }) {
  items = offered;
  byId("picker").hidden = !title;
  line.ariaExpanded = items.length > 0;
  byId("picker-title").textContent = title;
  byId("suggestions").replaceChildren(...items.map((item, i) =>
    el("div", { id: `suggestion-${i}`, role: "option", onclick: () => type(item.line) },
      el("span.label", {}, item.label), item.detail && el("small", {}, item.detail))));
  byId("suggestions").scrollTop = 0;
  highlight(preselect && items.length ? 0 : -1);
}

const openPicker = () => showPicker(suggest(line.value, view));
const closePicker = () => showPicker({});

function type(text) {
  line.value = text;
  line.focus();
  line.scrollLeft = line.scrollWidth;
  openPicker();
}

function onKey(event) {
  if (event.isComposing) return;
  if (event.key === "Escape") closePicker();
  if (!items.length) return;
  if (event.key === "ArrowDown") highlight((active + 1) % items.length);
  else if (event.key === "ArrowUp") highlight(active > 0 ? active - 1 : items.length - 1);
  else if (event.key === "Tab" && !event.shiftKey) type(items[Math.max(active, 0)].line);
  else if (event.key === "Enter" && active >= 0) type(items[active].line);
  else return;
  event.preventDefault();
}

// send empties the box at once, for the next move. Lines go out in order, each from the seat
// where it was typed. One that is refused goes back in the box, or if that is in use, in the complaint.
function send(event) {
  event.preventDefault();
  const [text, file, from] = [line.value, heldFile(), { ...seat }];
  if (!text.trim() && !file) return;
  line.value = "";
  hold(undefined);
  closePicker();
  if (line.ariaBusy !== "true") complain(null);
  const action = { kind: /^\s*[/／]/.test(text) ? "command" : "say", text: withLineBreaks(text) };
  queue = queue.then(async () => deliver({ ...action, file: file && await encode(file) }, from)).catch((error) => {
    complain(line.value ? new Error(`${error.message} (${text})`) : error);
    line.value ||= text;
    hold(heldFile() ?? file);
  });
  whileBusy(line, queue);
}

export function startComposer() {
  startAttaching(line);
  keepLineBreaks(line);
  line.oninput = () => (line.value || complain(null), openPicker());
  line.onclick = openPicker;
  line.onblur = closePicker;
  line.onkeydown = onKey;
  byId("composer").onsubmit = send;
  byId("composer").onmousedown = (event) => event.target === line; // The rest must not take the focus.
  byId("slash").onclick = () => type(line.value.startsWith("/") ? line.value : `/${line.value}`);
}

export function updateComposer(current) {
  view = current;
  line.placeholder = line.ariaLabel = words().placeholder;
  byId("slash").ariaLabel = words().commands;
  byId("attach").ariaLabel = byId("attach").title = words().attach;
  byId("send").ariaLabel = words().send;
}
