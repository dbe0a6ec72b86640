// One message, with who sent it and why.
import { complain, perform } from "./actions.js";
import { dismiss } from "./api.js";
import { drawComponents } from "./components.js";
import { el, showDialog } from "./dom.js";
import { markdown } from "./markdown.js";
import { drawPicture } from "./picture.js";
import { seat } from "./seat.js";
import { sentTime } from "./timestamp.js";
import { appsButton } from "./typed/apps.js";
import { words } from "./words.js";

const avatar = (user) => (user.bot ? el("img.avatar", { src: "mine.svg", alt: "" }) : el("span.avatar", { ariaHidden: true }, user.name.at(-1)));

// Discord draws a message of a few emoji and nothing else large.
const mostLargeEmoji = 30;

function content(text, view) {
  const drawn = markdown(text, view);
  const onlyEmoji = [...drawn.childNodes].every((node) => node.classList?.contains("emoji") || node.data?.trim() === "");
  drawn.classList.toggle("large", onlyEmoji && drawn.children.length <= mostLargeEmoji);
  return drawn;
}

function body(message, author, view) {
  if (message.loading) return [el("p.thinking", {}, words().thinking(author.name))];
  return [
    message.content && content(message.content, view),
    message.embeds && el("p.complaint", {}, "The demo cannot draw embeds."),
    ...(message.files ?? []).map((file) => drawPicture(file, message)),
    ...drawComponents(message.components ?? [], message, view),
  ];
}

function privacyNote(message) {
  const onclick = () => dismiss(message).catch(complain);
  return el("p.privacy", {}, `${words().onlyYou} · `, el("button", { onclick }, words().dismiss));
}

export function drawMessage(message, view) {
  const { me, users } = view;
  const [author, asker] = [message.author, message.asker].map((id) => users.find((user) => user.id === id));
  const article = el("article.message", {},
    message.command && el("p.cause", {}, `${asker.name} ${words().used} `, el("span.mention", {}, `${message.target ? "" : "/"}${message.command}`)),
    avatar(author),
    el("header", {},
      el("strong", {}, author.name),
      author.bot && el("span.badge", {}, words().app),
      el("small", {}, sentTime(new Date(message.sent))),
      message.edits && el("small", {}, words().edited),
      view.message_commands && appsButton({ commands: view.message_commands, title: words().apps, language: seat.language }, showDialog,
        (text, control) => perform({ kind: "apps", text, message: message.id }, control))),
    el("div.body", {}, body(message, author, view), message.private && privacyNote(message)));
  article.classList.toggle("private", Boolean(message.private));
  article.classList.toggle("pinged", Boolean(message.pings_role || message.pings?.includes(me.id)));
  return article;
}
