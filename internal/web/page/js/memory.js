// A browser may refuse storage, as some do inside a frame. The page then works until it is reloaded.

/** @typedef {"sessionStorage" | "localStorage"} Shelf this tab's, or the whole browser's */

/**
 * @param {Shelf} shelf
 * @param {string} key
 */
export function recall(shelf, key) {
  try {
    return window[shelf].getItem(`minesweeper.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Shelf} shelf
 * @param {string} key
 * @param {string} value
 */
export function remember(shelf, key, value) {
  try {
    window[shelf].setItem(`minesweeper.${key}`, value);
  } catch {
    // See above.
  }
}
