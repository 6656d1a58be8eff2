// The settings page: the owner's login, the table's health, and the question that it is asking.

import { byId, fill, html, onSubmit, write } from "./dom.js";
import { drawForm } from "./settings-form.js";
import { attempt, call, Refusal, tell } from "./settings-requests.js";
import { drawTools } from "./settings-tools.js";
import { remember } from "./storage.js";
import { div, note, pill } from "./widgets.js";

const POLL_MS = 1000;
/** @type {Partial<OwnerState>} */
let shown = {};
let away = false;

async function poll() {
  try {
    await show(await call("state"));
  } catch (error) {
    if (error instanceof Refusal) return askForCode(error.byPress);
    away = true;
    tell("Waiting for the table. If its address or network has changed, go on at the table.");
  }
  setTimeout(poll, POLL_MS);
}

/** @param {OwnerState} state */
async function show(state) {
  const isNewRun = state.run !== shown.run;
  /** @param {keyof OwnerState} part */
  const changed = (part) => isNewRun || JSON.stringify(state[part]) !== JSON.stringify(shown[part]);
  if (isNewRun) {
    await drawForm();
    drawTools(state);
    write(byId("version"), `Tableside ${state.version}`);
  }
  byId("login").hidden = true;
  byId("owner").hidden = false;
  if (changed("health") || changed("time")) drawHealth(state);
  if (changed("question")) drawQuestion(state.question);
  if (away || isNewRun || (changed("news") && state.news) || (changed("question") && state.question)) {
    const isOld = !shown.run || state.news === state.question?.text;
    tell(isOld ? "" : (state.news ?? ""));
  }
  [shown, away] = [state, false];
}

/** @param {OwnerState} state */
function drawHealth({ health, faults, time }) {
  const failing = Object.entries(health).filter(([, text]) => text !== "ok");
  const working = Object.keys(health).filter((part) => health[part] === "ok");
  fill(
    byId("health"),
    html("h2", { class: failing.length ? "refusal" : "good" }, failing.length ? "Needs attention" : "All is well"),
    failing.map(([part, text]) => html("p", {}, html("b", {}, `${part}: `), text)),
    faults.map((line) => html("p", { class: "refusal" }, line)),
    note(`Working: ${working.join(", ")}. The table's time is ${time}.`),
  );
}

/** @param {OwnerQuestion | null} question */
function drawQuestion(question) {
  if (!question) return void fill(byId("question"));
  /** @type {(label: string, option: number | null, style?: string) => HTMLElement} */
  const button = (label, option, style = "bright") => {
    const onclick = () => attempt(() => call("answer", { question: question.number, option }));
    return pill(label[0].toUpperCase() + label.slice(1), { type: "button", onclick }, style);
  };
  const { options, verb, listens, atTheTable } = question;
  const answers = atTheTable ? [] : options.length ? options : [verb ?? "OK"];
  fill(
    byId("question"),
    html("h2", {}, question.title),
    html("p", {}, question.text, listens && html("b", {}, ` ${options.join("")}`)),
    atTheTable && !listens && html("p", { class: "good" }, "Press ROLL on the table to go on."),
    div(
      "row",
      answers.map((label, option) => button(label, option)),
      listens && button("Skip the buttons", 0, ""),
      question.mayLeave && button("Cancel", null, ""),
    ),
  );
}

/** @param {boolean} byPress */
function askForCode(byPress) {
  shown = {};
  tell("");
  drawQuestion(null);
  byId("owner").hidden = byId("unsaved").hidden = true;
  byId("login").hidden = false;
  byId("by-press").hidden = !byPress;
}

let loggingIn = false;

/** @param {{code?: string, press?: boolean}} proof */
async function logIn(proof) {
  if (loggingIn) return false;
  loggingIn = true;
  const fault = byId("login-fault");
  write(fault, proof.press ? "Now press any button on the table." : "");
  try {
    remember("owner", (await call("login", proof)).session);
    write(fault, "");
    poll();
    return true;
  } catch (error) {
    write(fault, error instanceof Refusal ? `Not opened: ${error.message}.` : "The table does not answer.");
    return false;
  } finally {
    loggingIn = false;
  }
}

onSubmit(byId("login"), () => logIn({ code: /** @type {HTMLInputElement} */ (byId("code")).value }));
byId("press").addEventListener("click", () => logIn({ press: true }));
byId("log-out").addEventListener("click", async () => {
  await attempt(() => call("logout", {}));
  fill(document.body, html("main", {}, html("h1", {}, "Locked"), html("p", {}, "The table's menu gives a new code.")));
});

// A second scan of the panel only changes the fragment of a page that is open already.
addEventListener("hashchange", () => location.reload());
const code = location.hash.slice(1);
history.replaceState(null, "", location.pathname);
if (!(code && (await logIn({ code })))) poll();
