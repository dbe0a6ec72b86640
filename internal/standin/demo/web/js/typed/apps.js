// The Apps menu of a message, which lists the message commands.

/** @typedef {{ name: string, name_localizations?: Record<string, string> }} Command */

/**
 * @param {string} text
 * @param {() => void} onclick
 */
const button = (text, onclick) => Object.assign(document.createElement("button"), { type: "button", textContent: text, onclick });

/**
 * @param {{ commands: Command[], title: string, language: string }} menu
 * @param {(dialog: HTMLDialogElement) => void} show
 * @param {(name: string, control: HTMLElement) => void} run
 */
export function appsButton({ commands, title, language }, show, run) {
  const opener = button("⋯", () => {
    const dialog = Object.assign(document.createElement("dialog"), { className: "apps", ariaLabel: title });
    const heading = Object.assign(document.createElement("h2"), { textContent: title });
    dialog.append(heading, ...commands.map((command) => button(command.name_localizations?.[language] ?? command.name, () => {
      dialog.close();
      run(command.name, opener);
    })));
    show(dialog);
  });
  return Object.assign(opener, { className: "open-apps", ariaLabel: title, title });
}
