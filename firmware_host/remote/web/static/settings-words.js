// The settings page's language. Each text that is passed to `say`, or marked `data-say`, goes into its catalogues.

import { all, byId, fill } from "./dom.js";
import { recall } from "./storage.js";
import { select } from "./widgets.js";
import { loadWords, translate } from "./words.js";

/** @type {(text: string, values?: Record<string, any>) => string} */
export const say = (text, values = {}) => translate({ text, values });

/** @type {(text: string, plural: string, count: number) => string} */
export const sayPlural = (text, plural, count) => translate({ text, plural, values: { count } });

/** Use the language chosen on this page, or else the table's, or the browser's. Resolves to whether it changed. */
export async function chooseLanguage() {
  const { languages, own } = await (await fetch("/settings/languages")).json();
  const browsers = navigator.languages.map((tag) => tag.split("-")[0]);
  // A table is in English until somebody says otherwise, so that tells nothing about its owner.
  const wishes = [recall("settings-language"), own === "en" ? null : own, ...browsers];
  const code = wishes.find((wish) => wish && Object.hasOwn(languages, wish)) ?? "en";
  if (!(await loadWords(code, "/settings/words"))) return false;
  Object.assign(fill(byId("language"), ...select(Object.entries(languages), code).options), { value: code });
  for (const element of all("[data-say]")) {
    element.dataset.say ||= element.textContent ?? "";
    element.textContent = say(element.dataset.say);
  }
  document.title = `${say("Settings")} · Tableside`;
  return true;
}
