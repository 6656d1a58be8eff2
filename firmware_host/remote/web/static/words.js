// Translates a page's texts and the table's phrases, with the catalogue that the table sends.
// Each literal passed to `say` or `sayPlural`, or marked `data-say` or `data-say-label`, goes into the catalogues.

import { all, set } from "./dom.js";

/** @type {Record<string, string[]>} */
let translations = {}; // by English text: one text, or one per plural form
/** @type {number[]} */
let pluralForms = []; // the form for each count below 200. From 100 on, they repeat every 100
let wanted = "";

/** The page's language as browsers spell it, "pt-BR", and as the table does, "pt_BR". */
export const language = () => document.documentElement.lang;
export const languageCode = () => language().replace("-", "_");

/** @type {(text: string, values?: Record<string, any>) => string} */
export const say = (text, values = {}) => translate({ text, values });

/** @type {(text: string, plural: string, count: number, values?: Record<string, any>) => string} */
export const sayPlural = (text, plural, count, values) => translate({ text, plural, values: { count, ...values } });

/**
 * Translate a phrase, which has English `text`, and `values` that may be phrases themselves.
 * @type {(phrase: Phrase | string | number | null) => string}
 */
export function translate(phrase) {
  if (typeof phrase !== "object") return String(phrase ?? "");
  if (!phrase) return "";
  const { text, plural, values } = phrase;
  const count = plural ? Number(values.count) : 1;
  const form = plural ? pluralForms[count < 100 ? count : 100 + (count % 100)] : 0;
  const pattern = translations[text]?.[form] ?? translations[text]?.[0] ?? (plural && count !== 1 ? plural : text);
  return pattern.replace(/\{(\w+)\}/g, (_, name) =>
    plural && name === "count" ? number(count) : translate(values[name]),
  );
}

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export const number = (value, options) => value.toLocaleString(language(), options).replace("-", "\u2212");

/** @param {number} share @param {Intl.NumberFormatOptions} [options] */
export const percent = (share, options) => number(share, { style: "percent", ...options });

/**
 * Fetch a language's catalogue, and translate the page's fixed labels. Resolves to whether the language changed.
 * @param {string} code @param {string} from the route that has the catalogues
 */
export async function loadWords(code, from = "page/words") {
  if (code === wanted) return false;
  wanted = code;
  const fetched = await fetch(`${from}/${encodeURIComponent(code)}`)
    .then((response) => response.json())
    .catch(() => null);
  if (code !== wanted) return false;
  if (!fetched) {
    wanted = "";
    return false;
  }
  ({ translations, pluralForms } = fetched);
  document.documentElement.lang = code.replace("_", "-");
  for (const element of all("[data-say]")) {
    element.dataset.say ||= element.textContent ?? ""; // the English, for the next change of language
    element.textContent = say(element.dataset.say);
    element.closest(".tool, .extras > *")?.setAttribute("title", element.textContent);
  }
  for (const element of all("[data-say-label]")) set(element, { "aria-label": say(String(element.dataset.sayLabel)) });
  return true;
}
