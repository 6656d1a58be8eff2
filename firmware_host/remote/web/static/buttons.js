// The six buttons, by pointer, key and screen reader. The table alone decides what a press means.

import { frame, send } from "./connection.js";
import { all, byId } from "./dom.js";
import { offered, offeredFor, take } from "./offers.js";

/** @type {Record<string, string>} */
const KEYS = { r: "roll", s: "stop", arrowleft: "back", arrowright: "forward", n: "next", u: "undo", w: "switch" };
const HEARTBEAT_MS = 400; // heartbeat interval: the table releases the buttons of a page that goes quiet

const pad = /** @type {HTMLFieldSetElement} */ (byId("buttons"));
const pressed = new Map(); // maps each pointer or key that is down to its button
let heartbeat = 0;

/** @param {string} button */
const held = (button) => [...pressed.values()].includes(button);

/** @param {string} button @param {boolean} down */
function edge(button, down) {
  send(`${down ? "down" : "up"} ${button}`);
  pad.querySelector(`[data-button=${button}]`)?.classList.toggle("down", down);
  clearInterval(heartbeat);
  if (pressed.size) heartbeat = setInterval(() => send("here"), HEARTBEAT_MS);
}

/** @param {string | number} input @param {string} button */
function press(input, button) {
  if (pad.disabled || pressed.has(input)) return;
  const already = held(button);
  pressed.set(input, button);
  if (!already) edge(button, true);
}

/** @param {string | number} input */
function release(input) {
  const button = pressed.get(input);
  if (pressed.delete(input) && !held(button)) edge(button, false);
}

export const releaseAll = () => [...pressed.keys()].forEach(release);

/** @param {string} button */
export function tap(button) {
  press("tap", button);
  release("tap");
}

/** Returns the button that a key event stands for, if keys apply just now. @param {KeyboardEvent} event */
function buttonOf(event) {
  const { key } = event;
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.altKey || event.metaKey || !byId("table").offsetParent) return null;
  if (document.querySelector("dialog[open]")) return null;
  return key === " " || key === "Enter" ? target.dataset.button : KEYS[key.toLowerCase()];
}

/** Turns a key into one of the offered decisions, on a seated page that has no buttons. @param {KeyboardEvent} event */
function decideByKey(event) {
  const button = buttonOf(event);
  if (frame.plays || !button || event.repeat) return;
  const { selected, spaces } = frame.board;
  const from = spaces[(selected ?? 0) - 1] ?? 0;
  const landings = offeredFor(selected, "move", "place");
  const pieces = offered("select");
  /** @type {Record<string, Offer | undefined>} */
  const meanings = {
    roll: offered("roll", "go_on")[0],
    stop: offered("stop", "commit", "accept")[0],
    undo: offered("undo", "reset")[0],
    back: landings.filter(({ space }) => space < from).at(-1),
    forward: landings.find(({ space }) => space > from),
    next: pieces.find(({ seat }) => seat > (selected ?? 0)) ?? offered("select", "go_on")[0],
  };
  take(meanings[button]);
}

for (const element of all("button", pad)) {
  const { button = "" } = element.dataset;
  element.addEventListener("pointerdown", (event) => {
    if (event.button === 0) press(event.pointerId, button);
  });
  // A screen reader's click comes with no pointer and no key.
  element.addEventListener("click", (event) => {
    if (!event.detail && !event.pointerType) tap(button);
  });
}
addEventListener("keydown", decideByKey);
addEventListener("keydown", (event) => {
  const button = buttonOf(event);
  if (!button) return;
  event.preventDefault();
  if (!event.repeat) press(event.code, button);
});
addEventListener("keyup", (event) => {
  if (pressed.has(event.code)) event.preventDefault();
  release(event.code);
});
addEventListener("pointerup", (event) => release(event.pointerId));
addEventListener("pointercancel", (event) => release(event.pointerId));
addEventListener("blur", releaseAll);
document.addEventListener("visibilitychange", releaseAll);
pad.addEventListener("contextmenu", (event) => event.preventDefault());
