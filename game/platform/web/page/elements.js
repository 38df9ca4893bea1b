// The parts of index.html that the scripts use.

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export const canvas = element("canvas", HTMLCanvasElement);

/**
 * Shows a line in the toolbar. An empty one clears it.
 * @param {string} text
 */
export function showNotice(text) {
  const notice = element("notice", HTMLElement);
  notice.textContent = notice.title = text;
}

/**
 * Covers the game with a message, and a way to start again.
 * @param {string} text
 */
export function showEnd(text) {
  element("cover-text", HTMLElement).textContent = text;
  element("loading", HTMLElement).hidden = true;
  element("cover", HTMLElement).hidden = false;
  element("restart", HTMLElement).hidden = false;
  if (document.hasFocus()) element("restart", HTMLElement).focus();
}

/**
 * Opens a dialog, and pauses the game as if the window had lost the focus.
 * @param {HTMLDialogElement} dialog
 */
export function showDialog(dialog) {
  dialog.showModal();
  window.dispatchEvent(new Event("blur"));
  dialog.onclose = () => {
    canvas.focus();
    window.dispatchEvent(new Event("focus"));
  };
}
