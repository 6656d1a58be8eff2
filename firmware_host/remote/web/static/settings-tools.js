// What the settings page does besides settings: checks, backups, updates, the network and the clock.

import { byId, fill, html } from "./dom.js";
import { attempt, call, send, tell } from "./settings-requests.js";
import { datalist, div, note, pill } from "./widgets.js";
import { say } from "./words.js";

/** @type {(label: string, work: () => Promise<{restart?: string} | void>, warning?: string) => HTMLElement} */
const button = (label, work, warning) =>
  pill(label, { type: "button", onclick: () => (!warning || confirm(warning)) && attempt(work) });

/** @type {(label: string, action: string, warning?: string) => HTMLElement} */
const action = (label, action, warning) => button(label, () => call(`do/${action}`, {}), warning);

/** A section that folds away. @type {(title: string, ...children: Child[]) => HTMLElement} */
export const fold = (title, ...children) => html("details", {}, html("summary", {}, title), div("inside", children));

/** @param {Child[]} children */
export const row = (...children) => div("row", children);

/** @type {(label: string, work: (file: File) => Promise<{restart?: string} | void>, warning?: string) => HTMLElement} */
export function fileButton(label, work, warning) {
  const chooser = html("input", { type: "file", hidden: "", "aria-label": label });
  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    if (file && (!warning || confirm(warning))) attempt(() => work(file));
    chooser.value = "";
  });
  return row(pill(label, { type: "button", onclick: () => chooser.click() }), chooser);
}

/** @param {OwnerState} state */
export function drawTools({ installed }) {
  const findings = html("ul", { class: "findings" });
  const replaces = say("Replace this table's games and settings? A copy of them is kept.");
  fill(
    byId("tools"),
    fold(
      say("Checks"),
      row(
        button(say("Check the Pi and its wiring"), () => examine(findings)),
        button(say("Self-test"), async () => {
          await call("do/self-test", {});
          tell(say("The self-test is on the table's screen. NEXT goes on, and STOP ends it."));
        }),
        action(say("Set up parts"), "set-up"),
      ),
      findings,
      note(say("A fault report is for whoever helps you. It holds no secret and no player's name.")),
      row(button(say("Save a fault report"), () => download("report"))),
    ),
    fold(
      say("Backup"),
      note(say("A backup holds the games, the people and the settings, with their passwords. Keep it safe.")),
      row(button(say("Save a backup"), () => download("backup"))),
      note(say("Restoring another table's backup makes this one its twin, under a name of its own.")),
      fileButton(say("Restore a backup"), (file) => call("restore", file), replaces),
      row(action(say("Undo the last restore"), "undo-restore", replaces)),
    ),
    installed &&
      fold(
        say("Update"),
        note(say("Choose a file that ends in .tableside, then confirm on the table. Every game is kept.")),
        fileButton(say("Install an update"), (file) => call("update", file)),
      ),
    fold(
      say("Power"),
      row(
        action(say("Restart"), "restart", say("Restart the table? The game is kept.")),
        installed && action(say("Shut down"), "shut-down", say("Shut down? Only pulling the plug starts it again.")),
      ),
    ),
  );
  if (installed) drawSystem().catch(() => tell(say("The network cannot be looked at just now."), true));
}

async function drawSystem() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const setClock = async () => {
    const answer = await call("clock", { seconds: Date.now() / 1000, zone });
    tell(say("The clock is set."));
    return answer;
  };
  const take = button(say("Take the time and zone of this device ({zone})", { zone }), setClock);
  const clock = fill(byId("tools-clock"), row(take));
  clock.hidden = false;
  const { host, addresses, joined, hotspot, nearby, clockIsSet } = await call("network");
  if (!clockIsSet) clock.append(note(say("Nothing has set the time since the table was switched on.")));
  const wifi = hotspot
    ? say("Its hotspot is on, so it joins no other Wi-Fi.")
    : joined
      ? say("It is on the Wi-Fi {name}.", { name: joined })
      : say("It is on no Wi-Fi.");
  const toggle = hotspot ? say("Turn the hotspot off") : say("Turn the hotspot on");
  const leaves = say("This page will lose the table. The table's menu shows how to reach it again.");
  fill(
    byId("tools-network"),
    html("p", {}, say("The table is at {names}.", { names: [`${host}.local`, ...addresses].join(", ") }), " ", wifi),
    row(action(toggle, `hotspot-${hotspot ? "off" : "on"}`, leaves)),
    datalist("nearby", nearby),
  ).hidden = false;
}

/** @param {HTMLElement} list */
async function examine(list) {
  /** @type {{findings: {verdict: string, subject: string, text: string, fix: string}[]}} */
  const { findings } = await call("doctor");
  const items = findings.map(({ verdict, subject, text, fix }) => {
    const heading = html("b", { class: verdict === "ok" ? "good" : "refusal" }, `${subject}, ${verdict}: `);
    return html("li", {}, heading, text, fix && note(say("What to do: {fix}", { fix })));
  });
  fill(list, items);
}

/** @param {string} kind */
async function download(kind) {
  const response = await send(kind);
  const name = response.headers.get("Content-Disposition")?.split('"')[1] ?? `${kind}.zip`;
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  tell(say("Saved as {name}.", { name }));
}
