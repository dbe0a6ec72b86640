// One socket to the server, opened again whenever it breaks or goes quiet.

import { knows } from "./words.js";

/** @import {Command, Credentials, Tap, Update} from "./protocol.js" */

const pingEvery = 10_000;
const answerWithin = 4_000;
const signInWithin = 15_000;
const longestPause = 3_000;

/** The server closes with this code when trying again would not help. */
const finalCode = 4000;

/**
 * @typedef {object} Listener
 * @property {() => Promise<Credentials>} credentials
 * @property {(update: Update) => void} updated
 * @property {(reason: string) => void} interrupted the connection will be tried again
 * @property {(reason: string) => void} ended
 */

export class Connection {
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  #signedIn = false;
  #failures = 0;
  #retry = 0;
  #deadline = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.send({ do: "ping" }), pingEvery);
    addEventListener("offline", () => this.#socket && this.#reopen(""));
    addEventListener("online", () => this.#hurry());
    document.addEventListener("visibilitychange", () => document.hidden || this.#hurry());
  }

  async open() {
    clearTimeout(this.#retry);
    this.#retry = 0;
    const credentials = await this.#listener.credentials().catch(() => this.#listener.ended("web.not-authorized"));
    if (!credentials) return;
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(address));
    this.#expectAnswer(signInWithin);
    socket.onopen = () => socket.send(JSON.stringify({ do: "hello", ...credentials }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code, reason: given }) => {
      // The server's reason is the key of a message. A proxy's is not.
      const reason = knows(given) ? given : "";
      if (code !== finalCode) return this.#reopen(reason);
      this.#drop();
      this.#listener.ended(reason || "web.unreadable");
    };
  }

  /**
   * Reports whether the message left.
   * @param {Tap | Command} message
   */
  send(message) {
    if (!this.#signedIn) return false;
    this.#socket?.send(JSON.stringify(message));
    this.#expectAnswer(message.do === "ping" || "seq" in message ? answerWithin : signInWithin);
    return true;
  }

  /** @param {Update} update */
  #receive(update) {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    this.#signedIn = true;
    // A server that welcomes the page and then drops it has not recovered.
    if (!update.welcome) this.#failures = 0;
    this.#listener.updated(update);
  }

  /**
   * A cut network closes nothing, so silence is the only sign of it.
   * @param {number} patience
   */
  #expectAnswer(patience) {
    this.#deadline ||= setTimeout(() => this.#reopen(""), patience);
  }

  #hurry() {
    if (this.#retry) void this.open();
    else this.send({ do: "ping" });
  }

  /** @param {string} reason */
  #reopen(reason) {
    this.#drop();
    // Chance spreads out the pages that one restart cut off together.
    const pause = Math.min(longestPause, (reason ? 1000 : 200) * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.open(), pause);
    this.#listener.interrupted(reason);
  }

  #drop() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    this.#signedIn = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }
}
