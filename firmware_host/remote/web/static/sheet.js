// A sheet: a dialog with a title and a way to close it.

import { all, byId, fill, html } from "./dom.js";
import { textOf } from "./words.js";

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {string} id */
export const isOpen = (id) => byId(id).hasAttribute("open");

/** @param {string} id of a dialog in index.html @param {string} title @param {Child[]} children */
export function openSheet(id, title, ...children) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  const close = html("button", { class: "pill", onclick: closeSheets }, textOf("close"));
  const heading = html("div", { class: "spread" }, html("h2", { id: `${id}-title` }, title), close);
  if (!dialog.open) closeSheets();
  fill(dialog, html("div", { class: "sheet" }, heading, children));
  if (!dialog.open) dialog.showModal();
}

for (const dialog of all("dialog"))
  dialog.addEventListener("click", ({ target }) => target === dialog && closeSheets());
