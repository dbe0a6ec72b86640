// The message box has one line, so it shows a pasted board's line breaks as marks.

const mark = "⏎";

/** @param {HTMLInputElement} line */
export function keepLineBreaks(line) {
  line.addEventListener("paste", (event) => {
    const lines = (event.clipboardData?.getData("text/plain") ?? "").trim().split(/\r?\n/);
    if (lines.length < 2) return;
    event.preventDefault();
    line.setRangeText(lines.join(mark), line.selectionStart ?? 0, line.selectionEnd ?? 0, "end");
  });
}

/** @param {string} text */
export const withLineBreaks = (text) => text.replaceAll(mark, "\n");
