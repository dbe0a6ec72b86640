import { emphasised } from "./dom.js";
import { setup } from "./setup.js";

let words = setup.words["en-US"];
let plurals = new Intl.PluralRules("en-US");

/**
 * Turns the page to a language, or to the nearest that the bot speaks.
 * @param {string} wanted
 */
export function speak(wanted) {
  const known = Object.keys(setup.words);
  const language = known.find((code) => code === wanted) ?? known.find((code) => code.slice(0, 2) === wanted.slice(0, 2)) ?? "en-US";
  words = setup.words[language];
  plurals = new Intl.PluralRules(language);
  document.documentElement.lang = language;
  document.title = say("web.title");
  for (const e of document.querySelectorAll("[data-say]")) e.replaceChildren(...emphasised(say(e.getAttribute("data-say") ?? "")));
  for (const e of document.querySelectorAll("[data-label]")) label(e, say(e.getAttribute("data-label") ?? ""));
}

/** @param {string} key */
export const knows = (key) => Object.hasOwn(words, key);

/**
 * Names a control that shows only an icon.
 * @param {Element} control
 * @param {string} name
 */
export function label(control, name) {
  control.setAttribute("aria-label", name);
  control.setAttribute("title", name);
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} [blanks] Count also picks the plural form
 */
export function say(key, blanks = {}) {
  const text = words[key] ?? words[`${key}.${plurals.select(Number(blanks.Count))}`] ?? words[`${key}.other`];
  return text.replace(/\{\{\.(\w+)\}\}/g, (_, name) => String(blanks[name]));
}
