// The form of all settings, built from the description that the table sends.

import { all, byId, fill, html, onSubmit, set, write } from "./dom.js";
import { EDITORS } from "./settings-controls.js";
import { attempt, call, tell } from "./settings-requests.js";
import { fold } from "./settings-tools.js";
import { div, note } from "./widgets.js";
import { say, sayPlural } from "./words.js";

/** Unsaved edits by key, which outlast a redraw. Null removes the saved value. @type {Map<string, unknown>} */
const edits = new Map();
/** By key, in the page's order. @type {Map<string, SettingField>} */
const settings = new Map();
/** Why a saved setting has no effect, by key. @type {Record<string, string>} */
let notes = {};

export async function drawForm() {
  /** @type {{groups: SettingsGroup[], notes: Record<string, string>}} */
  const answer = await call("values");
  const [basics, more, technical] = answer.groups;
  const wasOpen = all("details", byId("form")).map((each) => each.hasAttribute("open"));
  /** @param {SettingsGroup} group */
  const folds = ({ sections }) =>
    sections.map(({ name, title, settings }) =>
      fold(title, document.getElementById(`tools-${name}`), settings.map(field)),
    );
  notes = answer.notes;
  fill(
    byId("form"),
    html("h2", {}, basics.title),
    div("card", basics.sections[0].settings.map(field)),
    html("h2", {}, more.title),
    folds(more),
    fold(technical.title, folds(technical)),
  );
  for (const [at, each] of all("details", byId("form")).entries()) each.toggleAttribute("open", Boolean(wasOpen[at]));
  showEdits();
}

/** A line for each reason why saved settings have no effect, with their labels. */
export function withoutEffect() {
  /** @param {string} why */
  const labels = (why) => [...settings.values()].filter(({ key }) => notes[key] === why).map(({ label }) => label);
  return [...new Set(Object.values(notes))].map((why) => `${labels(why).join(", ")}: ${why}`);
}

/** @param {SettingField} setting */
function field(setting) {
  const { key, example, editor, shown } = setting;
  settings.set(key, setting);
  const before = JSON.stringify(EDITORS[editor](shown, setting, 0).read());
  const { element, read } = EDITORS[editor](edits.get(key) ?? shown, setting, 0);
  const role = element.matches("input, select") ? null : "group";
  const described = `${key}-fault ${key}-about ${key}-effect`;
  set(element, {
    id: key,
    role,
    tabindex: role && -1,
    "aria-labelledby": `${key}-label`,
    "aria-describedby": described,
  });
  const oninput = () => {
    if (JSON.stringify(read()) === before) edits.delete(key);
    else edits.set(key, read());
    showFault(key, "");
    showEdits();
  };
  const label = html("label", { id: `${key}-label`, for: key, class: "label" }, setting.label);
  const about = [setting.description, example && [" ", say("For example: {example}", { example })]];
  return html(
    "div",
    { class: "setting", oninput },
    editor === "switch" ? div("spread", label, element) : label,
    set(note(about), { id: `${key}-about` }),
    html("p", { id: `${key}-effect`, class: "no-effect" }),
    editor !== "switch" && element,
    html("p", { id: `${key}-fault`, class: "refusal" }),
    origin(setting),
  );
}

/** Say where a value comes from, and offer to remove one that this page has set. @param {SettingField} setting */
function origin({ key, origin, picked }) {
  if (picked) return note(say("Chosen at the table. A change here replaces that choice."));
  if (origin === "card") return note(say("From the settings file on the card."));
  if (origin !== "settings") return origin === "config" && note(say("From the table's settings file."));
  const onclick = () => {
    edits.set(key, null);
    write(line, say("Goes back to what it was without this page."));
    showEdits();
  };
  const line = note(say("Set here."), " ", html("button", { type: "button", onclick }, say("Reset it")));
  return line;
}

/** Mark what is edited, and say what would have no effect. A run of unedited fields says it once. */
function showEdits() {
  /** @param {SettingField["needs"][0]} need */
  const isUnmet = ({ key, values }) => {
    const value = edits.get(key) ?? settings.get(key)?.shown;
    return values.length ? !values.includes(value) : !value;
  };
  let said = "";
  for (const { key, needs } of settings.values()) {
    const whole = /** @type {HTMLElement} */ (byId(key).closest(".setting"));
    const why = needs.length ? (needs.find(isUnmet)?.why ?? "") : (notes[key] ?? "");
    const isRepeat = why === said && whole.previousElementSibling?.matches(".setting") && !edits.has(key);
    write(byId(`${key}-effect`), isRepeat ? "" : why);
    whole.classList.toggle("edited", edits.has(key));
    said = why;
  }
  byId("unsaved").hidden = !edits.size;
  write(byId("unsaved-count"), sayPlural("{count} change", "{count} changes", edits.size));
}

/** @param {string} key @param {string} text */
function showFault(key, text) {
  write(byId(`${key}-fault`), text);
  byId(key).setAttribute("aria-invalid", String(Boolean(text)));
}

/** Put each fault beside its field, and go to the first. @param {Record<string, string>} faults by key */
function showFaults(faults) {
  for (const key of settings.keys()) showFault(key, faults[key] ?? "");
  const first = all('[aria-invalid="true"]')[0];
  for (const folding of all("details")) if (first && folding.contains(first)) folding.setAttribute("open", "");
  first?.focus();
  first?.scrollIntoView({ block: "center" });
}

async function save() {
  if (!edits.size) return;
  const answer = await call("values", Object.fromEntries(edits));
  edits.clear();
  showFaults({});
  showEdits();
  if (answer.restart) return answer;
  await drawForm();
  tell([say("The settings are saved."), ...withoutEffect()].join("\n"));
}

addEventListener("refused", (event) => showFaults(/** @type {CustomEvent} */ (event).detail));
onSubmit(byId("form"), () => attempt(save));
byId("discard").addEventListener("click", () => location.reload());
