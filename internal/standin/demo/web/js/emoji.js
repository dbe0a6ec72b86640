// Discord draws every emoji in a square of one size, which is what lines a board up.
import { el } from "./dom.js";

const anyEmoji = /(\p{RGI_Emoji}|\p{Regional_Indicator})/v;
const letterOffset = "🇦".codePointAt(0) - "A".codePointAt(0);

// keyFace gives the character on a letter or a keycap. Discord draws both in
// white on blue, where a system's own font may have nothing, or something faint.
function keyFace(emoji) {
  if (/^\p{Regional_Indicator}$/v.test(emoji)) return String.fromCodePoint(emoji.codePointAt(0) - letterOffset);
  if (/^\p{Emoji_Keycap_Sequence}$/v.test(emoji)) return emoji[0];
  return emoji === "🔟" ? "10" : null;
}

function drawEmoji(emoji) {
  const face = keyFace(emoji);
  return el(face ? "span.emoji.key" : "span.emoji", { role: "img", ariaLabel: emoji }, face ? el("b", {}, face) : emoji);
}

export const drawApplicationEmoji = (name, id) => el("img.emoji", { src: `emoji/${id}`, alt: `:${name}:`, draggable: false });

// drawPartialEmoji draws the emoji of a button or an option.
export const drawPartialEmoji = ({ name, id }) => (id ? drawApplicationEmoji(name, id) : drawEmoji(name));

export const withEmoji = (text) => text.split(anyEmoji).map((part, i) => (i % 2 ? drawEmoji(part) : part));
