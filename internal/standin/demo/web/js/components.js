// The parts of a message: rows of buttons and menus, and the texts and frames of Components V2.
import { perform } from "./actions.js";
import { el } from "./dom.js";
import { drawPartialEmoji } from "./emoji.js";
import { markdown } from "./markdown.js";
import { drawMenu } from "./menu.js";
import { seat } from "./seat.js";

const buttonStyles = { 1: "primary", 2: "secondary", 3: "success", 4: "danger", 5: "secondary" };

const use = (kind, message, custom_id, values) => ({ kind, message: message.id, edits: message.edits, custom_id, values });

// The visitor may know the demo by another name than the one in the tap board's links.
const onThisHost = (url) => url.replace(/^http:\/\/[^/]+(?=\/tap\/#)/, "");

function button({ custom_id, style, label, emoji, url, disabled }, message) {
  const face = [emoji && drawPartialEmoji(emoji), label && el("span.label", {}, label)];
  const classes = `button.${buttonStyles[style]}`;
  if (url && !disabled) return el(`a.${classes}`, { href: onThisHost(url), target: "_blank", rel: "noreferrer" }, face, el("span", { ariaHidden: true }, "↗\ufe0e"));
  const onclick = (event) => perform(use("click", message, custom_id), event.currentTarget);
  return el(`button.${classes}`, { name: custom_id, disabled, onclick }, face);
}

function menu(part, message) {
  const which = { key: `${seat.player} ${message.id} ${part.custom_id}`, version: message.edits ?? 0 };
  return drawMenu(part, which, (values, box) => perform(use("pick", message, part.custom_id, values), box));
}

// The client fills a menu of users, roles or channels itself.
const menuOf = (list, sign) => (part, message, view) => {
  const isDefault = (id) => part.default_values?.some((value) => value.id === id);
  const options = (view[list] ?? []).map(({ id, name }) => ({ label: `${sign}${name}`, value: id, default: isDefault(id) }));
  return menu({ ...part, options }, message);
};

const row = (part, message, view) => el("div.row", {}, drawComponents(part.components, message, view));

const text = (part, message, view) => markdown(part.content, view);

const section = (part, message, view) =>
  el("div.section", {}, el("div", {}, drawComponents(part.components, message, view)), el("div.row", {}, drawComponents([part.accessory], message, view)));

const separator = ({ divider = true, spacing }) => el(`hr${divider ? "" : ".blank"}${spacing === 2 ? ".wide" : ""}`, {});

function container(part, message, view) {
  const box = el("div.container", {}, drawComponents(part.components, message, view));
  if (part.accent_color !== undefined) box.style.borderLeft = `4px solid #${part.accent_color.toString(16).padStart(6, "0")}`;
  return box;
}

const unknown = (part) => el("p.complaint", {}, `The demo cannot draw a component of type ${part.type}.`);

const byType = { 1: row, 2: button, 3: menu, 5: menuOf("users", "@"), 6: menuOf("roles", "@"), 8: menuOf("channels", "# "), 9: section, 10: text, 14: separator, 17: container };

export const drawComponents = (parts, message, view) => parts.map((part) => (byType[part.type] ?? unknown)(part, message, view));
