// Says for a few seconds why something could not be done.

import { all, byId } from "./dom.js";

const REFUSAL_MS = 4000;

let timer = 0;

/** @param {string} reason */
export function showRefusal(reason) {
  for (const place of [byId("refusal"), ...all("dialog[open] .refusal")]) place.textContent = reason;
  clearTimeout(timer);
  timer = setTimeout(() => byId("refusal").replaceChildren(), REFUSAL_MS);
}
