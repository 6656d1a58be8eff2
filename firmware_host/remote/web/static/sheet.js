// A sheet: a dialog with a title and a way to close it.

import { all, byId, fill, html } from "./dom.js";
import { div, pill } from "./widgets.js";
import { textOf } from "./words.js";

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {string} id */
export const isOpen = (id) => byId(id).hasAttribute("open");

/** @param {string} id of a dialog in index.html @param {string} title @param {Child[]} children */
export function openSheet(id, title, ...children) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  const close = pill(textOf("close"), { onclick: closeSheets });
  const heading = div("spread", html("h2", { id: `${id}-title` }, title), close);
  if (!dialog.open) closeSheets();
  fill(dialog, div("sheet", heading, children));
  if (!dialog.open) dialog.showModal();
}

for (const dialog of all("dialog"))
  dialog.addEventListener("click", ({ target }) => target === dialog && closeSheets());
