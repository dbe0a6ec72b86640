// What the command picker offers for a partly typed line. Each suggestion holds
// the whole line as it would be once accepted.
import { seat } from "./seat.js";
import { words } from "./words.js";

const booleanOption = 5;
const userOption = 6;

const localised = (thing, field) => thing[`${field}_localizations`]?.[seat.language] ?? thing[field];

const nothing = { title: "", items: [] };

function suggestCommands(typed, commands) {
  const starts = (command) => command.name.startsWith(typed);
  const items = commands
    .filter((command) => command.name.includes(typed))
    .sort((a, b) => starts(b) - starts(a))
    .map((command) => {
      const needed = command.options?.find((option) => option.required);
      return { label: `/${command.name}`, detail: localised(command, "description"), line: `/${command.name} ${needed ? `${needed.name}:` : ""}` };
    });
  return { title: words().commands, items, preselect: !commands.some((command) => command.name === typed) };
}

function valuesOf(option, users) {
  if (option.type === booleanOption) return [{ label: words().yes, value: "true" }, { label: words().no, value: "false" }];
  if (option.type === userOption) return users.map((user) => ({ label: user.name, value: `@${user.name}` }));
  return (option.choices ?? []).map((choice) => ({ label: localised(choice, "name"), value: String(choice.value) }));
}

function describe(option) {
  const bounded = option.min_value !== undefined && option.max_value !== undefined;
  const notes = [option.required && words().required, bounded && words().range(option.min_value, option.max_value)];
  return [localised(option, "description"), ...notes.filter(Boolean)].join(" · ");
}

function suggestValues(option, before, typed, users) {
  const values = valuesOf(option, users);
  const items = values
    .filter(({ label, value }) => `${label} ${value}`.toLowerCase().includes(typed.toLowerCase()))
    .map(({ label, value }) => ({ label, line: `${before}${value} ` }));
  return { title: `${option.name}: ${describe(option)}`, items, preselect: !values.some(({ value }) => value.toLowerCase() === typed) };
}

function suggestOptions(command, before, typed) {
  const items = (command.options ?? [])
    .filter((option) => option.name.startsWith(typed) && !before.includes(` ${option.name}:`))
    .map((option) => ({ label: option.name, detail: describe(option), line: `${before}${option.name}:` }));
  const title = `/${command.name}: ${localised(command, "description")}`;
  return { title: items.length ? `${words().options} · ${title}` : title, items };
}

// suggest gives a title, the items, and whether Enter takes the first of them rather than sending.
export function suggest(typed, { commands = [], users }) {
  const line = typed.normalize("NFKC").trimStart().toLowerCase();
  if (!line.startsWith("/")) return nothing;
  if (!line.includes(" ")) return suggestCommands(line.slice(1), commands);
  const command = commands.find(({ name }) => line.startsWith(`/${name} `));
  if (!command) return nothing;
  const before = line.slice(0, line.lastIndexOf(" ") + 1);
  const word = line.slice(before.length);
  const option = command.options?.find(({ name }) => word.startsWith(`${name}:`));
  if (!option) return suggestOptions(command, before, word);
  return suggestValues(option, `${before}${option.name}:`, word.slice(option.name.length + 1), users);
}
