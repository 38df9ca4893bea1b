// Decides which keys are the browser's. SDL takes every key that reaches it, and stops the browser
// from acting on it: F1, F3, F5, Tab, Space and the arrows among them.
import { canvas } from "./elements.js";

// Reloading, the address bar, zooming and the developer tools.
const browserShortcuts = ["r", "l", "+", "=", "-", "0", "i", "j"];

/** @param {KeyboardEvent} event */
function isForBrowser(event) {
  // The right Ctrl is the second player's fire button, and the first player's keys must still work.
  const isShortcut = event.metaKey || (event.ctrlKey && !held.has("ControlRight"));
  return event.key === "F12" || (isShortcut && browserShortcuts.includes(event.key.toLowerCase()));
}

/** @type {Set<string>} The codes of the keys that are down. */
const held = new Set();

/** Call it before the game starts, so that these listeners come before SDL's. */
export function shareKeys() {
  for (const type of /** @type {const} */ (["keydown", "keypress"])) {
    window.addEventListener(type, (event) => {
      if (document.querySelector("dialog[open]") || isForBrowser(event)) {
        event.stopImmediatePropagation();
      } else {
        held.add(event.code);
      }
    });
  }
  window.addEventListener("keyup", (event) => held.delete(event.code));
  window.addEventListener("blur", () => held.clear());

  // No page can take Ctrl+W, which two players press by accident. It can only ask before it closes.
  window.addEventListener("beforeunload", (event) => {
    if (held.has("ControlRight")) event.preventDefault();
  });
  canvas.oncontextmenu = (event) => event.preventDefault();
  // A page that has the game in a frame scrolls as usual, until the game is clicked.
  canvas.addEventListener("wheel", (event) => {
    if (!document.hasFocus()) event.stopImmediatePropagation();
  });
}
