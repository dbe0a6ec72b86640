// Keeps the list of messages in step with the view. A message that has not
// changed is left alone, and so keeps its opened spoilers.
import { byId } from "./dom.js";
import { drawMessage } from "./message.js";

const list = byId("messages");
const scroller = byId("scroller");
let pressed; // the ID of the message that the visitor touched last
let shown = new Map(); // message ID → { source, element }
let latest;

list.addEventListener("click", (event) => (pressed = [...shown].find(([, { element }]) => event.composedPath().includes(element))?.[0]));

// The scroller runs bottom up, so it is at its newest message when scrollTop is 0.
const atNewest = () => scroller.scrollTop > -8;

// holdPlace notes where the visitor is reading, and gives a function that goes back there after a redraw.
function holdPlace() {
  const room = scroller.getBoundingClientRect();
  const boxes = new Map([...shown].map(([id, { element }]) => [id, element.getBoundingClientRect()]));
  const inView = [...boxes.keys()].filter((id) => boxes.get(id).bottom > room.top && boxes.get(id).top < room.bottom);
  const following = atNewest();
  return () => {
    const id = [pressed, ...inView].find((id) => inView.includes(id) && shown.has(id));
    if (!id) return;
    const [{ element }, before] = [shown.get(id), boxes.get(id)];
    const after = element.getBoundingClientRect();
    if (!following) scroller.scrollTop += after.bottom - before.bottom;
    if (id === pressed && Math.abs(after.height - before.height) > 1) element.scrollIntoView({ block: "nearest" });
  };
}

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

  const returnToPlace = holdPlace();
  for (const [id, { element }] of shown) {
    if (!wanted.has(id)) element.remove();
    else if (wanted.get(id).element !== element) swap(element, wanted.get(id).element);
  }
  const added = [...wanted.values()].filter(({ element }) => !element.isConnected);
  // A deletion can bring an older message back into range, so each goes before the one that follows it.
  [...wanted.values()].reduceRight((next, { element }) => (element.isConnected ? element : list.insertBefore(element, next)), null);
  shown = wanted;
  returnToPlace();
  // Someone else's message does not drag a visitor away from an older one.
  const newest = view.messages?.at(-1);
  if (added.includes(wanted.get(newest?.id)) && [newest.author, newest.asker].includes(view.me.id)) scroller.scrollTop = 0;
  list.ariaBusy = null;
}
