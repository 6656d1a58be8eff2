// The building blocks that the table's page and the settings page share. A `key` names a text in words.py.

import { html } from "./dom.js";
import { textOf } from "./words.js";

/** @param {string} classes @param {Child[]} children */
export const div = (classes, ...children) => html("div", { class: classes }, children);

/** A paragraph of small print. @param {Child[]} children */
export const note = (...children) => html("p", { class: "quiet" }, children);

/** The paragraph that stands in for an empty list. @param {string} key */
export const empty = (key) => html("p", { class: "empty" }, textOf(key));

/** A paragraph for the reason of a refusal, which a screen reader announces. */
export const newNotice = () => html("p", { class: "refusal", role: "alert" });

/** @param {string} key of its heading @param {Child[]} children */
export const card = (key, ...children) => html("section", { class: "card" }, html("h2", {}, textOf(key)), children);

/** A rounded button. @param {Child} label @param {Attributes} [attributes] @param {string} [style] one more class */
export const pill = (label, attributes, style) =>
  html("button", { class: style ? `pill ${style}` : "pill", ...attributes }, label);

/** The attributes that name a button which shows only an icon. @param {string} key */
export const labelled = (key) => ({ "aria-label": textOf(key), title: textOf(key) });

/** @param {string[]} keys of the columns' headings @param {Child[]} rows */
export function table(keys, rows) {
  const headings = keys.map((key) => html("th", { scope: "col" }, textOf(key)));
  return html("table", {}, html("tr", {}, headings), rows);
}

/** @param {Child} heading @param {Child[]} cells the contents of each @param {Attributes} attributes */
export function tableRow(heading, cells, attributes = {}) {
  const data = cells.map((cell) => html("td", {}, cell));
  return html("tr", attributes, html("th", { scope: "row" }, heading), data);
}

/** A bar whose length is a share of its cell. @param {number} share */
export const bar = (share) => html("span", { class: "bar", "--share": share });

/** @param {(string | number)[][]} choices values and their labels @param {unknown} chosen @param {Attributes} attributes */
export function select(choices, chosen, attributes = {}) {
  const options = choices.map(([value, label]) =>
    html("option", { value, selected: value === chosen ? "" : null }, label),
  );
  return html("select", attributes, options);
}

/** The suggestions for an input whose `list` is `id`. @param {string} id @param {string[]} values */
export function datalist(id, values) {
  const options = values.map((value) => html("option", { value }));
  return html("datalist", { id }, options);
}
