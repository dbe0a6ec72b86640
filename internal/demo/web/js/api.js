// Every request that the page makes.
import { seated } from "./seat.js";

async function request(method, path, body) {
  const response = await fetch(seated(path), { method, body: JSON.stringify(body) });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

export const act = async (action) => (await request("POST", "actions", action)).json();

export const dismiss = (message) => request("DELETE", `messages/${message.id}`);

export const fileURL = (message, file) => seated(`messages/${message.id}/files/${file.id}`);

// watch reports the seat's view now and at each change, until the function it returns is called.
export function watch(onView, onOffline) {
  const source = new EventSource(seated("views"));
  source.onmessage = (event) => onView(JSON.parse(event.data));
  source.onerror = onOffline;
  return () => source.close();
}
