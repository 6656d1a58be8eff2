// A sheet: a dialog with a title and a way to close it. It has an entry in the history, so that Back closes it.

import { all, byId, fill, html } from "./dom.js";
import { div, pill } from "./widgets.js";
import { say } from "./words.js";

let leaving = false; // the page itself is going back, from the entry of a sheet that was closed

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {string} id */
export const isOpen = (id) => byId(id).hasAttribute("open");

/** @param {string} id of a dialog in index.html @param {string} title @param {Child[]} children */
export function openSheet(id, title, ...children) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  const close = pill(say("Close"), { onclick: closeSheets });
  const heading = div("spread", html("h2", { id: `${id}-title` }, title), close);
  if (!dialog.open) closeSheets();
  fill(dialog, div("sheet", heading, children));
  if (!dialog.open) dialog.showModal();
  enterHistory();
}

const anyOpen = () => all("dialog[open]").length > 0;

function enterHistory() {
  if (anyOpen() && !history.state?.sheet) history.pushState({ ...history.state, sheet: true }, "");
}

function leaveHistory() {
  if (anyOpen() || leaving || !history.state?.sheet) return;
  leaving = true;
  history.back();
}

addEventListener("popstate", () => {
  if (leaving)
    enterHistory(); // another may have been opened meanwhile
  else closeSheets();
  leaving = false;
});

for (const dialog of all("dialog")) {
  dialog.addEventListener("click", ({ target }) => target === dialog && closeSheets());
  dialog.addEventListener("close", leaveHistory);
}
