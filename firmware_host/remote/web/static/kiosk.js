// What a kiosk's page does between visitors: it tidies up after one, and lets the next begin in any way.

import { tap } from "./buttons.js";
import { config, frame } from "./connection.js";
import { byId } from "./dom.js";
import { ignoreNextTap } from "./offers.js";
import { closeSheets } from "./sheet.js";
import { remember } from "./storage.js";

let idle = 0;
let waiting = false; // the screen says "Press any button", or is dark
let onTidied = () => {};

/** @param {() => void} tidied is called once a visitor's own language has been forgotten */
export function wireKiosk(tidied) {
  onTidied = tidied;
  for (const sign of ["pointerdown", "keydown", "wheel", "scroll"]) {
    addEventListener(sign, noteVisitor, { capture: true, passive: true });
  }
  addEventListener("keydown", (event) => {
    const anyKey = [" ", "Enter"].includes(event.key) && !event.repeat;
    if (anyKey && beginBy(event)) event.preventDefault();
  });
  addEventListener("click", beginBy, { capture: true });
  // Or the next press of Space would open the same list or sheet again.
  byId("language").addEventListener("change", dropFocus);
  byId("help").addEventListener("close", dropFocus);
  // A long touch must not bring up the browser's own menu.
  addEventListener("contextmenu", (event) => config.kiosk && event.preventDefault());
}

/** @param {Partial<Frame>} news */
export function followKiosk({ scene }) {
  if (!scene) return;
  const before = waiting;
  waiting = scene.mode === "attract" || scene.warned || scene.dark;
  if (config.kiosk && waiting && !before) tidy(); // a sheet would also hide the countdown
}

/** Whatever is no control of its own counts as a button. @param {Event} event */
function beginBy(event) {
  const free = !(/** @type {Element} */ (event.target).closest("a, button, label, dialog, #history"));
  const begins = waiting && frame.plays && free && document.body.dataset.view !== "history";
  if (begins) {
    event.stopPropagation();
    tap("next");
    ignoreNextTap();
  }
  return begins;
}

/** The table's own time-out cannot do this: it does not run during the demo, nor hear of a page that only watches. */
function noteVisitor() {
  clearTimeout(idle);
  if (config.kiosk) idle = setTimeout(tidy, 1000 * config.idleSeconds);
}

function tidy() {
  closeSheets();
  dropFocus();
  remember("language", "");
  onTidied();
}

function dropFocus() {
  if (config.kiosk && document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
