// An attached image, which opens at full size on a click.
import { fileURL } from "./api.js";
import { el, showDialog } from "./dom.js";

function enlarge(src, alt) {
  const image = el("img", { src, alt, onclick: () => dialog.close() });
  const dialog = el("dialog.enlarged", {}, image, alt && el("details", {}, el("summary", {}, "ALT"), el("pre", {}, alt)));
  showDialog(dialog);
}

export function drawPicture(file, message) {
  const src = fileURL(message, file);
  return el("button.picture", { onclick: () => enlarge(src, file.alt) }, el("img", { src, alt: file.alt || file.name }));
}
