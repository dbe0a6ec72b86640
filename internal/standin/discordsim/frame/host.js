// Plays Discord's client around an Activity: it carries the page's messages to
// the stand-in, which judges them, and carries the answers back in order.

const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));

/** @param {unknown} message */
async function relay(message) {
  const response = await fetch("message", { method: "POST", body: JSON.stringify(message) });
  /** @type {unknown} */
  const answer = await response.json();
  if (answer !== null) frame.contentWindow?.postMessage(answer, location.origin);
}

let relayed = Promise.resolve();
addEventListener("message", (event) => {
  if (event.source === frame.contentWindow) relayed = relayed.then(() => relay(event.data)).catch(reportError);
});

// The page loads only now, so that its handshake cannot come before the listener.
frame.src = frame.dataset.src ?? "";
