// The card on which the page speaks. It lies over the end of the board that matters less just now.

import { announce, byId, element, emphasised } from "./dom.js";

const passingFor = 5000;
/** A card that has gone still takes taps for this long, since they were not meant for the cells under it. */
const leavingFor = 400;
const card = byId("card");
let timer = 0;

/**
 * @param {string[]} lines
 * @param {number[]} avoid heights in the window that should stay in view
 * @param {boolean} passing it goes by itself
 */
export function showCard(lines, avoid, passing) {
  clearTimeout(timer);
  byId("card-text").replaceChildren(...lines.map((line) => element("p", {}, ...emphasised(line))));
  card.hidden = false;
  card.className = "";
  const hides = () => {
    const { top, bottom } = card.getBoundingClientRect();
    return avoid.filter((y) => y > top - 12 && y < bottom + 12).length;
  };
  const hiddenWhenLow = hides();
  card.classList.add("high");
  card.classList.toggle("high", hides() < hiddenWhenLow);
  if (passing) timer = setTimeout(hideCard, passingFor);
  announce(lines.join(" "));
}

export function hideCard() {
  clearTimeout(timer);
  card.classList.add("leaving");
  timer = setTimeout(() => (card.hidden = true), leavingFor);
}
