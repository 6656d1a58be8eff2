// The form of all settings, built from the schema that the table sends.

import { all, byId, fill, html, onSubmit, set, write } from "./dom.js";
import { attempt, call, Refusal } from "./settings-requests.js";
import { fileButton, fold } from "./settings-tools.js";
import { div, note, select } from "./widgets.js";
import { translate } from "./words.js";

const CHANGES = { text: "{count} change", plural: "{count} changes" };
const ORIGINS = { settings: "Set here.", card: "From tableside.toml on the card.", config: "From the config file." };

/** Unsaved edits by key. Null removes the saved value. @type {Map<string, unknown>} */
const edits = new Map();

export async function drawForm() {
  /** @type {{groups: SettingsGroup[]}} */
  const { groups } = await call("values");
  const wasOpen = all("details[open]", byId("form")).map((each) => each.dataset.title);
  /** @type {(title: string, ...children: Child[]) => HTMLElement} */
  const folding = (title, ...children) => set(fold(title, ...children), { open: wasOpen.includes(title) ? "" : null });
  fill(
    byId("form"),
    groups.map(({ title, sections }) =>
      folding(
        title,
        html("div", { id: `tools-${title.toLowerCase()}`, hidden: "" }),
        sections.map((section) => {
          const fields = section.settings.map(field);
          return sections.length > 1 ? folding(section.title, fields) : fields;
        }),
      ),
    ),
  );
  edits.clear();
  countEdits();
}

/** @param {SettingField} setting */
function field(setting) {
  const { key, origin, control } = setting;
  const input = set(inputFor(setting), { id: key, "aria-describedby": `${key}-about ${key}-fault` });
  const before = JSON.stringify(read(setting, input));
  /** @param {unknown} value */
  const edit = (value) => {
    if (JSON.stringify(value) === before) edits.delete(key);
    else edits.set(key, value);
    whole.classList.toggle("edited", edits.has(key));
    countEdits();
  };
  const takeBack = () => {
    edit(null);
    write(source, "Goes back to what it was without this page.");
  };
  const source = note(
    origin !== "default" && ORIGINS[origin],
    origin === "settings" && [" ", html("button", { type: "button", onclick: takeBack }, "Take back")],
  );
  const label = html("label", { for: key }, setting.label);
  const whole = html(
    "div",
    { class: "setting", oninput: () => control !== "file" && edit(read(setting, input)) },
    control === "switch" ? div("spread", label, input) : [label, input],
    html("p", { id: `${key}-fault`, class: "refusal" }),
    html("p", { id: `${key}-about`, class: "quiet" }, setting.description, control === "lines" && " One to a line."),
    source,
  );
  return whole;
}

/** @param {SettingField} setting @returns {HTMLElement} */
function inputFor({ key, control, value, choices, takes }) {
  const items = [value ?? []].flat();
  switch (control) {
    case "switch":
      return html("input", { type: "checkbox", checked: value ? "" : null });
    case "choice":
      return select(choices, value);
    case "lines":
      return html("textarea", { rows: Math.max(3, items.length + 1), autocapitalize: "none" }, items.join("\n"));
    case "secret":
      return html("input", { type: "password", autocomplete: "new-password", placeholder: "Never shown" });
    case "file":
      return fileButton(value ? "Replace the file" : "Choose a file", (file) => {
        if (edits.size) throw new Refusal({ error: "save or discard your other changes first" });
        return call(`files/${key}`, file);
      });
    default: {
      const list = key === "wifi.name" ? "nearby" : null;
      return html("input", {
        value: items.join(", "),
        placeholder: takes,
        list,
        autocapitalize: "none",
        spellcheck: "false",
      });
    }
  }
}

/** @param {SettingField} setting @param {HTMLElement} element */
function read({ control }, element) {
  const input = /** @type {HTMLInputElement} */ (element);
  if (control === "switch") return input.checked;
  return control === "lines" ? input.value.split("\n").filter((line) => line.trim()) : input.value;
}

function countEdits() {
  byId("unsaved").hidden = !edits.size;
  write(byId("unsaved-count"), translate({ ...CHANGES, values: { count: edits.size } }));
}

/** @param {Record<string, string>} faults by key */
function showFaults(faults) {
  for (const fault of all(".setting .refusal")) {
    const key = fault.id.replace(/-fault$/, "");
    write(fault, faults[key] ?? "");
    byId(key).setAttribute("aria-invalid", String(key in faults));
  }
  const first = all('[aria-invalid="true"]')[0];
  for (const folding of all("details")) if (first && folding.contains(first)) folding.setAttribute("open", "");
  first?.focus();
  first?.scrollIntoView({ block: "center" });
}

async function save() {
  try {
    const answer = await call("values", Object.fromEntries(edits));
    showFaults({});
    edits.clear();
    countEdits();
    return answer;
  } catch (error) {
    if (error instanceof Refusal) showFaults(error.faults);
    throw error;
  }
}

onSubmit(byId("form"), () => attempt(save));
byId("discard").addEventListener("click", () => location.reload());
