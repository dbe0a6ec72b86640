// Keeps the list of messages in step with the view. A message that has not
// changed is left alone, and so keeps its opened spoilers.
import { byId } from "./dom.js";
import { drawMessage } from "./message.js";

const list = byId("messages");
let shown = new Map(); // message ID → { source, element }
let latest;

export function clearTranscript() {
  latest = null;
  shown = new Map();
  list.replaceChildren();
  list.ariaBusy = "true";
}

// swap keeps the keyboard's place on a board that is redrawn.
function swap(old, fresh) {
  const focused = [...old.querySelectorAll("button")].indexOf(document.activeElement);
  old.replaceWith(fresh);
  if (focused < 0) return;
  const buttons = [...fresh.querySelectorAll("button")];
  buttons.slice(focused).find((button) => !button.disabled)?.focus({ preventScroll: true });
}

export async function showMessages(view) {
  latest = view;
  const wanted = new Map((view.messages ?? []).map((message) => {
    const [source, old] = [JSON.stringify(message), shown.get(message.id)];
    return [message.id, old?.source === source ? old : { source, element: drawMessage(message, view) }];
  }));
  // Waiting for the pictures keeps a board from blinking at each move.
  const images = [...wanted.values()].flatMap(({ element }) => [...element.querySelectorAll("img")]);
  await Promise.allSettled(images.filter((image) => !image.complete).map((image) => image.decode()));
  if (latest !== view) return;

  for (const [id, { element }] of shown) {
    if (!wanted.has(id)) element.remove();
    else if (wanted.get(id).element !== element) swap(element, wanted.get(id).element);
  }
  const added = [...wanted.values()].filter(({ element }) => !element.isConnected);
  // A deletion can bring an older message back into range, so each goes before the one that follows it.
  [...wanted.values()].reduceRight((next, { element }) => (element.isConnected ? element : list.insertBefore(element, next)), null);
  if (added.some(({ element }) => element === list.lastChild)) byId("scroller").scrollTop = 0; // It runs bottom up.
  shown = wanted;
  list.ariaBusy = null;
}
