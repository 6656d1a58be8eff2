// The page's words, which the table sends in the language asked for.

import { all, set } from "./dom.js";

/** @type {Record<string, string>} */
let english = {}; // by key
/** @type {Record<string, string>} */
let translations = {}; // by English text
let wanted = "";

export const language = () => document.documentElement.lang;

/** @param {string} key */
export const knows = (key) => Object.hasOwn(english, key);

/**
 * One of the page's own texts, by its key in words.py.
 * @type {(key: string, values?: Record<string, any>) => string}
 */
export const textOf = (key, values = {}) => translate({ text: english[key] ?? "", values });

/**
 * A phrase from the table: English `text`, and `values` that may be phrases themselves.
 * @type {(phrase: Phrase | string | number | null) => string}
 */
export function translate(phrase) {
  if (typeof phrase !== "object") return String(phrase ?? "");
  if (!phrase) return "";
  return (translations[phrase.text] ?? phrase.text).replace(/\{(\w+)\}/g, (_, name) => translate(phrase.values[name]));
}

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export const number = (value, options) => value.toLocaleString(language(), options).replace("-", "\u2212");

/** @param {number} share @param {Intl.NumberFormatOptions} [options] */
export const percent = (share, options) => number(share, { style: "percent", ...options });

/**
 * Resolves to whether the words have changed.
 * @param {string} code
 */
export async function loadWords(code) {
  if (code === wanted) return false;
  wanted = code;
  const fetched = await fetch(`page/words/${encodeURIComponent(code)}`)
    .then((response) => response.json())
    .catch(() => null);
  if (code !== wanted) return false;
  if (!fetched) {
    wanted = "";
    return false;
  }
  ({ english, translations } = fetched);
  document.documentElement.lang = code;
  for (const element of all("[data-text]")) {
    element.textContent = textOf(element.dataset.text ?? "");
    element.closest(".tool, .extras > *")?.setAttribute("title", element.textContent);
  }
  for (const element of all("[data-label]")) {
    set(element, { "aria-label": textOf(element.dataset.label ?? "") });
  }
  return true;
}
