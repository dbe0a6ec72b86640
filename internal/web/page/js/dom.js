/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {string} name a symbol in index.html, less "art-" */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#art-${name}`);
  return svg;
}

/**
 * Turns **bold** and `code` into elements. A backslash keeps the next character as it is, and all else stays text.
 * @param {string} text
 */
export function emphasised(text) {
  const parts = [{ tag: "", text: "" }];
  for (const [piece, escaped] of text.matchAll(/\\(.)|\*\*|./gsu)) {
    const last = parts[parts.length - 1];
    const tag = { "**": "strong", "`": "code" }[piece];
    if (tag) parts.push({ tag: last.tag === tag ? "" : tag, text: "" });
    else last.text += escaped ?? piece;
  }
  return parts.map((part) => (part.tag ? element(part.tag, {}, part.text) : part.text));
}

/** @param {string[]} lines */
export const paragraphs = (lines) => lines.map((line) => element("p", {}, ...emphasised(line)));

/**
 * Sets a box's text in the largest type that leaves the stage and the switch as they are, and reports whether there is one.
 * @param {HTMLElement} box
 */
export function squeeze(box) {
  const roomWith = (/** @type {string} */ size) => {
    box.style.fontSize = size;
    return [byId("stage").clientHeight, byId("switch").offsetTop].join();
  };
  const room = roomWith("0");
  return ["", "13px", "12px", "11px", "10px"].some((size) => roomWith(size) === room);
}

/**
 * Tells a screen reader.
 * @param {string} text
 */
export function announce(text) {
  const announcer = byId("announcer");
  announcer.append(...paragraphs([text]));
  if (announcer.children.length > 4) announcer.firstChild?.remove();
}
