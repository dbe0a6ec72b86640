// The parts of a message: rows of buttons and menus, and the texts of Components V2.
import { perform } from "./actions.js";
import { el } from "./dom.js";
import { drawEmoji } from "./emoji.js";
import { markdown } from "./markdown.js";
import { drawMenu } from "./menu.js";

const buttonStyles = { 1: "primary", 2: "secondary", 3: "success", 4: "danger", 5: "secondary" };

function button({ custom_id, style, label, emoji, url, disabled }, message) {
  const face = [emoji && drawEmoji(emoji.name), label && el("span.label", {}, label)];
  const classes = `button.${buttonStyles[style]}`;
  if (url) return el(`a.${classes}`, { href: url, target: "_blank", rel: "noreferrer" }, face, "↗");
  const onclick = (event) => perform({ kind: "click", message: message.id, custom_id }, event.currentTarget);
  return el(`button.${classes}`, { name: custom_id, disabled, onclick }, face);
}

const menu = (part, message) =>
  drawMenu(part, (values, box) => perform({ kind: "pick", message: message.id, custom_id: part.custom_id, values }, box));

const row = (part, message, users) => el("div.row", {}, drawComponents(part.components, message, users));

const text = (part, message, users) => markdown(part.content, users);

const unknown = (part) => el("p.complaint", {}, `The demo cannot draw a component of type ${part.type}.`);

const byType = { 1: row, 2: button, 3: menu, 10: text };

export const drawComponents = (parts, message, users) => parts.map((part) => (byType[part.type] ?? unknown)(part, message, users));
