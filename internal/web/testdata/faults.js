// Lists what is wrong with the page's layout as it stands. It knows the board and the dialogs, and no other part by name.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/**
 * @param {Box} a
 * @param {Box} b
 */
const shared = (a, b) => ({ left: Math.max(a.left, b.left), top: Math.max(a.top, b.top), right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) });

/** @param {Box} box */
const isEmpty = (box) => box.right - box.left < 1 || box.bottom - box.top < 1;

/**
 * @param {Box} box
 * @param {Box} room
 */
const isWithin = (box, room) => box.left > room.left - 1 && box.right < room.right + 1 && box.top > room.top - 1 && box.bottom < room.bottom + 1;

/** @param {Box} box */
const tapped = (box) => document.elementFromPoint((box.left + box.right) / 2, (box.top + box.bottom) / 2);

/** @param {Element} element */
const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen, #field *");

/** @param {string} selector */
const boxOf = (selector) => /** @type {Element} */ (document.querySelector(selector)).getBoundingClientRect();

/**
 * Gives each line of text, control and plate, and the board's window.
 * @param {Element} root
 */
function partsOf(root) {
  /** @type {{owner: Element, name: string, box: Box, isText?: boolean}[]} */
  const parts = [...root.querySelectorAll("button, input, .plate, #field")].filter(isShown).map((owner) => {
    return { owner, name: owner.id ? `#${owner.id}` : `[${owner.textContent}]`, box: owner.getBoundingClientRect() };
  });
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const owner = /** @type {Element} */ (text.parentElement), range = new Range();
    if (!text.textContent?.trim() || !isShown(owner)) continue;
    range.selectNode(text);
    for (const { left, top, right, bottom, height } of range.getClientRects()) {
      const box = { left, right, top: top + height / 5, bottom: bottom - height / 5 }; // a font's box is taller than its letters
      if (!isEmpty(box)) parts.push({ owner, name: `"${text.textContent.slice(0, 24)}"`, box, isText: true });
    }
  }
  return parts;
}

/**
 * Gives what can be seen of a box, or nothing if some of it is cut off where no scrolling leads.
 * @param {Element} owner
 * @param {Box} box
 * @param {Box} screen
 */
function seen(owner, box, screen) {
  for (let around = /** @type {Element | null} */ (owner); around; around = around.parentElement) {
    const { overflowY } = getComputedStyle(around), room = around.getBoundingClientRect();
    if (overflowY === "auto") box = { ...shared(box, room), left: box.left, right: box.right };
    if (isEmpty(box)) return box;
    if ((overflowY !== "visible" || around.matches("button, .plate")) && !isWithin(box, room)) return undefined;
  }
  return isWithin(box, screen) ? box : undefined;
}

/** @param {boolean} wholeBoard every cell must be in view, and not only those that a text names */
function boardFaults(wholeBoard) {
  const view = shared(boxOf("#field"), { left: boxOf("#side-ruler").right, top: boxOf("#top-ruler").bottom, right: Infinity, bottom: Infinity });
  const told = [...document.querySelectorAll("#game p:not(#caption)")].filter(isShown).map((p) => p.textContent).join(" ");
  const named = new Set(told.match(/\b[A-Z]{1,2}\d{1,2}\b/g));
  return [...document.querySelectorAll(".cell")].flatMap((cell) => {
    const box = cell.getBoundingClientRect(), name = cell.ariaLabel?.match(/\w+/)?.[0] ?? "";
    if (isWithin(box, view)) return tapped(box) === cell ? [] : ["a cell is covered"];
    return named.has(name) ? [`${name} is named, and out of view`] : wholeBoard ? ["a cell is out of view"] : [];
  });
}

/**
 * @param {Box} screen the safe area
 * @param {boolean} wholeBoard
 */
export function faults(screen, wholeBoard) {
  const dialog = document.querySelector("dialog[open]");
  const found = dialog || !document.querySelector("#field")?.checkVisibility() ? [] : boardFaults(wholeBoard);
  if (dialog && !isWithin(dialog.getBoundingClientRect(), screen)) found.push("the dialog is outside the safe area");
  const visible = partsOf(dialog ?? document.body).flatMap((part) => {
    const box = seen(part.owner, part.box, screen);
    if (!box) found.push(`${part.name} is cut off`);
    return box && !isEmpty(box) ? [{ ...part, box }] : [];
  });
  visible.forEach(({ owner, name, box, isText }, i) => {
    const target = tapped(box);
    if (box.bottom - box.top > 4 && !owner.contains(target)) found.push(`a tap on ${name} goes to <${target?.localName} ${target?.id}>`);
    for (const other of visible.slice(i + 1)) {
      const isItsLabel = !isText && owner.contains(other.owner);
      if (!isItsLabel && !isEmpty(shared(box, other.box))) found.push(`${name} and ${other.name} overlap`);
    }
  });
  return [...new Set(found)];
}
