import { byId } from "./dom.js";

/** @type {import("./protocol.js").Setup} */
export const setup = JSON.parse(byId("setup").textContent);
