// Discord draws every emoji in a square of one size, which is what lines a board up.
import { el } from "./dom.js";

const emoji = /(\p{RGI_Emoji}|\p{Regional_Indicator})/v;
const loneLetter = /^\p{Regional_Indicator}$/v;
const letterOffset = "🇦".codePointAt(0) - "A".codePointAt(0);

export function drawEmoji(text) {
  // Many systems have no picture for a lone letter.
  if (loneLetter.test(text)) return el("span.emoji.letter", {}, String.fromCodePoint(text.codePointAt(0) - letterOffset));
  return el("span.emoji", {}, text);
}

export const withEmoji = (text) => text.split(emoji).map((part, i) => (i % 2 ? drawEmoji(part) : part));
