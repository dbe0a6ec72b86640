// The three calls by which a page inside Discord signs in.

const handshake = 0;
const frame = 1;
const close = 2;

/** The release of Discord's Embedded App SDK whose messages these match. */
const sdkVersion = "2.5.0";
const firstMobileToTakeVersion = 250;

const query = new URLSearchParams(location.search);

/** The Activity that the page runs in, or null outside Discord. */
export const instance = query.get("frame_id") && query.get("instance_id");

/** @typedef {{code?: string, message?: string}} Answer */

export class Activity {
  #clientId;
  /** @type {Window} */
  #discord = window.parent.opener ?? window.parent;
  /** @type {Map<string, {resolve: (answer: Answer) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #ready;

  /** @param {string} clientId */
  constructor(clientId) {
    this.#clientId = clientId;
    addEventListener("message", (event) => this.#receive(event));
    const takesVersion = query.get("platform") === "desktop" || parseInt(query.get("mobile_app_version") ?? "") >= firstMobileToTakeVersion;
    this.#ready = this.#send("READY", handshake, {
      v: 1, encoding: "json", client_id: clientId, frame_id: query.get("frame_id"), ...(takesVersion && { sdk_version: sdkVersion }),
    });
  }

  /** Gives a code that the server can trade for the player's identity. */
  async authorize() {
    await this.#ready;
    const { code } = await this.#call("AUTHORIZE", { client_id: this.#clientId, response_type: "code", state: "", prompt: "none", scope: ["identify"] });
    return code;
  }

  /** @param {string} accessToken */
  authenticate(accessToken) {
    return this.#call("AUTHENTICATE", { access_token: accessToken });
  }

  /**
   * @param {string} cmd
   * @param {object} args
   */
  #call(cmd, args) {
    const nonce = crypto.randomUUID();
    return this.#send(nonce, frame, { cmd, args, nonce });
  }

  /**
   * @param {string} awaited the nonce or event that answers
   * @param {number} opcode
   * @param {object} body
   * @returns {Promise<Answer>}
   */
  #send(awaited, opcode, body) {
    return new Promise((resolve, reject) => {
      this.#waiting.set(awaited, { resolve, reject });
      this.#discord.postMessage([opcode, body], document.referrer || "*");
    });
  }

  /** @param {MessageEvent} event */
  #receive({ source, origin, data }) {
    // Discord's phone apps inject their messages, which then come from no other window.
    if (!Array.isArray(data) || (source !== this.#discord && origin !== location.origin && source !== null)) return;
    const [opcode, body] = data;
    if (opcode === close) this.#waiting.forEach(({ reject }) => reject(new Error(body?.message)));
    if (opcode !== frame) return;
    const awaited = body.nonce ?? body.evt;
    const call = this.#waiting.get(awaited);
    this.#waiting.delete(awaited);
    if (body.evt === "ERROR") call?.reject(new Error(body.data?.message));
    else call?.resolve(body.data);
  }
}
