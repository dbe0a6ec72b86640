// The picture that goes with the next message or command: chosen, pasted or dropped.

/** @typedef {{ name: string, data: string }} Upload A file, with its bytes in base64. */

const chooser = /** @type {HTMLInputElement} */ (document.getElementById("chooser"));
const attach = /** @type {HTMLButtonElement} */ (document.getElementById("attach"));
const chip = /** @type {HTMLButtonElement} */ (document.getElementById("attached"));

/** @type {File | undefined} */
let held;

/** @param {File | undefined} file */
export function hold(file) {
  held = file;
  chip.hidden = !file;
  chip.textContent = file ? `📎 ${file.name} ✕` : "";
}

export const heldFile = () => held;

/**
 * @param {File} file
 * @returns {Promise<Upload>}
 */
export function encode(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: String(reader.result).split(",").at(-1) ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * Takes a pasted or dropped file. An open form's upload field comes before the message box.
 * @param {Event} event
 * @param {DataTransfer | null} transfer
 * @param {HTMLInputElement} line
 */
function receive(event, transfer, line) {
  if (!transfer?.files.length) return;
  event.preventDefault();
  const field = document.querySelector("dialog[open] input[type=file]");
  if (field instanceof HTMLInputElement) {
    field.files = transfer.files;
  } else {
    hold(transfer.files[0]);
    line.focus();
  }
}

/** @param {HTMLInputElement} line The message box. */
export function startAttaching(line) {
  attach.onclick = () => chooser.click();
  chip.onclick = () => hold(undefined);
  chooser.onchange = () => {
    hold(chooser.files?.[0]);
    chooser.value = ""; // Choosing the same file again must count as a change.
    line.focus();
  };
  document.addEventListener("paste", (event) => receive(event, event.clipboardData, line));
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer, line));
  document.addEventListener("dragover", (event) => event.preventDefault()); // Otherwise nothing can be dropped.
}
