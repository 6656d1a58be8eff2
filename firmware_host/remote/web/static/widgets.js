// The building blocks that the table's page and the settings page share.

import { html, icon } from "./dom.js";

/** @param {string} classes @param {Child[]} children */
export const div = (classes, ...children) => html("div", { class: classes }, children);

/** A paragraph of small print. @param {Child[]} children */
export const note = (...children) => html("p", { class: "quiet" }, children);

/** The paragraph that stands in for an empty list. @param {string} text */
export const empty = (text) => html("p", { class: "empty" }, text);

/** A paragraph for the reason of a refusal, which a screen reader announces. */
export const newNotice = () => html("p", { class: "refusal", role: "alert" });

/** @param {string} heading @param {Child[]} children */
export const card = (heading, ...children) => html("section", { class: "card" }, html("h2", {}, heading), children);

/** A rounded button. @param {Child} label @param {Attributes} [attributes] @param {string} [style] one more class */
export const pill = (label, attributes, style) =>
  html("button", { class: style ? `pill ${style}` : "pill", ...attributes }, label);

/** The attributes that name a button which shows only an icon. @param {string} label */
export const labelled = (label) => ({ "aria-label": label, title: label });

/** A button that shows only an icon. @param {string} picture @param {string} label @param {() => void} onclick */
export const tool = (picture, label, onclick) =>
  html("button", { class: "tool", "data-key": picture, onclick, ...labelled(label) }, icon(picture));

/** A control under its caption. @param {string} label @param {HTMLElement} control */
export const captioned = (label, control) => html("label", { class: "field" }, label, control);

/** @param {string[]} columns their headings @param {Child[]} rows */
export function table(columns, rows) {
  const headings = columns.map((heading) => html("th", { scope: "col" }, heading));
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
