// Every request that the page makes.
import { seated } from "./seat.js";
import { words } from "./words.js";

const retryMillis = 1000;

async function request(method, url, body) {
  const response = await fetch(url, { method, body: JSON.stringify(body) }).catch(() => {
    throw new Error(words().offline);
  });
  if (response.ok) return response;
  if (response.status !== 400) throw new Error((await response.text()).trim());
  const { reason, details = [] } = await response.json();
  throw new Error(words().refusals[reason](...details));
}

// act does an action from a seat, by default the one that the visitor is in now.
export const act = async (action, from) => (await request("POST", seated("actions", from), action)).json();

export const dismiss = (message) => request("DELETE", seated(`messages/${message.id}`));

export const moveClock = (minutes) => request("POST", `clock?minutes=${minutes}`);

export const fileURL = (message, file) => seated(`messages/${message.id}/files/${file.id}`);

// watch reports the seat's view now and at each change, until the function it returns is called.
export function watch(onView, onOffline) {
  let socket, retry;
  const connect = () => {
    socket = new WebSocket(new URL(seated("views"), location.href).href.replace(/^http/, "ws"));
    socket.onmessage = (event) => onView(JSON.parse(event.data));
    socket.onclose = () => {
      onOffline();
      retry = setTimeout(connect, retryMillis);
    };
  };
  connect();
  return () => {
    clearTimeout(retry);
    Object.assign(socket, { onmessage: null, onclose: null }).close();
  };
}
