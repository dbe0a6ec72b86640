// The form that the bot can open in answer to a command or a press.
import { whileBusy } from "./actions.js";
import { act } from "./api.js";
import { el, showDialog } from "./dom.js";
import { markdown } from "./markdown.js";
import { encode } from "./typed/attach.js";
import { words } from "./words.js";

const paragraphStyle = 2;
const fileUpload = 19;

function field({ label, description, component }) {
  const input = el(component.style === paragraphStyle ? "textarea" : "input", {
    name: component.custom_id,
    value: component.value ?? "",
    placeholder: component.placeholder ?? "",
    required: component.required ?? true,
    maxLength: component.max_length ?? 4000,
    minLength: component.min_length ?? 0,
    autocomplete: "off",
    spellcheck: false,
  });
  if (component.type === fileUpload) input.type = "file";
  return el("label", {}, el("strong", {}, label), description && el("small", {}, description), input);
}

export function openForm({ custom_id, title, components }) {
  document.querySelector("dialog.form")?.close(); // A double tap asks for two.
  const complaint = el("p.complaint", { role: "alert" });
  const submit = el("button.button.primary", {}, words().submit);
  const cancel = el("button.button.secondary", { type: "button", onclick: () => dialog.close() }, words().cancel);
  const form = el("form", {}, el("h2", {}, title), components.map((part) => (part.component ? field(part) : markdown(part.content, {}))), complaint, el("div.actions", {}, cancel, submit));
  const dialog = el("dialog.form", { ariaLabel: title }, form);
  // A failure leaves the form open, so that what was typed is not lost.
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      const filled = [...new FormData(form).values()];
      const [values, file] = [filled.filter((value) => typeof value === "string"), filled.find((value) => value.name)];
      await whileBusy(submit, act({ kind: "submit", custom_id, values, file: file && await encode(file) }));
      dialog.close();
    } catch (error) {
      complaint.textContent = words().failed(error.message);
      submit.disabled = false;
    }
  };
  showDialog(dialog);
}
