// el makes an element from a tag with classes, such as "p.quiet". String
// children become text nodes: the page never parses anything as HTML.
export function el(name, properties, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  for (const className of classes) element.classList.add(className);
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const byId = (id) => document.getElementById(id);

// showDialog opens a dialog that lasts until it closes. A click beside it calls onOutside.
export function showDialog(dialog, onOutside = () => dialog.close()) {
  // A drag that selects text and ends outside also counts as a click on the dialog.
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => (pressedOutside = event.target === dialog));
  dialog.addEventListener("click", (event) => pressedOutside && event.target === dialog && onOutside());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
