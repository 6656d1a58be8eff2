// The settings page's requests to the table, and the status line that shows their outcome.

import { byId, write } from "./dom.js";
import { recall } from "./storage.js";
import { languageCode, say } from "./words.js";

/** The table answered with an error. A network failure is a plain Error. */
export class Refusal extends Error {
  /** @param {{error?: string, faults?: Record<string, string>, byPress?: boolean}} answer */
  constructor({ error = say("the table refused it"), faults = {}, byPress }) {
    super(error);
    this.faults = faults;
    this.byPress = byPress; // only a refusal for want of a login has this
  }
}

/** @param {string} path @param {object} [body] a file, or what is sent as JSON */
export async function send(path, body) {
  const response = await fetch(`/settings/${path}${path.includes("?") ? "&" : "?"}language=${languageCode()}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${recall("owner") ?? ""}` },
    body: body instanceof Blob ? body : body && JSON.stringify(body),
  });
  if (!response.ok) throw new Refusal(await response.json().catch(() => ({})));
  return response;
}

/** @param {string} path @param {object} [body] */
export const call = async (path, body) => (await send(path, body)).json();

let messagesShown = 0;

/** @param {string} text */
export function tell(text, isFault = false) {
  messagesShown++;
  write(byId("message"), text);
  byId("message").classList.toggle("refusal", isFault);
}

let working = false;

/** Run a request and show its outcome, ignoring a double tap. @param {() => Promise<{restart?: string} | void>} work */
export async function attempt(work) {
  if (working) return;
  working = true;
  tell(say("One moment…"));
  const waiting = messagesShown;
  try {
    const restart = (await work())?.restart;
    if (restart === "machine") tell(say("The Pi is restarting, which takes a minute."));
    else if (restart) tell(say("The table is starting again."));
    else if (messagesShown === waiting) tell("");
  } catch (error) {
    if (error instanceof Refusal) dispatchEvent(new CustomEvent("refused", { detail: error.faults })); // for the form
    const why = error instanceof Refusal && error.message;
    tell(why ? say("Not done: {why}", { why }) : say("The table does not answer."), true);
  } finally {
    working = false;
  }
}
