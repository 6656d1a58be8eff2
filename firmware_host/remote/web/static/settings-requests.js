// The settings page's requests, and the line that tells how the last one went.

import { byId, write } from "./dom.js";
import { recall, remember } from "./storage.js";

/** An answer of the table's, as against none at all. */
export class Refusal extends Error {
  /** @param {{error?: string, faults?: Record<string, string>, byPress?: boolean}} answer */
  constructor({ error = "the table refused it", faults = {}, byPress = false }) {
    super(error);
    this.faults = faults;
    this.byPress = byPress;
  }
}

/** @param {string} session */
export const keepSession = (session) => remember("owner", session);

/** @param {string} path @param {object} [body] a file, or what is sent as JSON */
export async function send(path, body) {
  const response = await fetch(`/settings/${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${recall("owner") ?? ""}` },
    body: body instanceof Blob ? body : body && JSON.stringify(body),
  });
  if (!response.ok) throw new Refusal(await response.json().catch(() => ({})));
  return response;
}

/** @param {string} path @param {object} [body] */
export const call = async (path, body) => (await send(path, body)).json();

/** @param {string} text */
export function tell(text, isFault = false) {
  write(byId("message"), text);
  byId("message").classList.toggle("refusal", isFault);
}

let working = false;

/** One thing at a time, so that a double tap does it once. @param {() => Promise<{restart?: string} | void>} work */
export async function attempt(work) {
  if (working) return;
  working = true;
  tell("One moment…");
  try {
    const restart = (await work())?.restart;
    if (restart)
      tell(restart === "machine" ? "The Pi is restarting, which takes a minute." : "The table is starting again.");
    else if (byId("message").textContent === "One moment…") tell("");
  } catch (error) {
    tell(error instanceof Refusal ? `Not done: ${error.message}` : "The table does not answer.", true);
  } finally {
    working = false;
  }
}
