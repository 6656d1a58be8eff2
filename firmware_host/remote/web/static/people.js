// Who sits where, and the games that are paused. See people_api.py.

import { ask, credentials, frame, titleOf } from "./connection.js";
import { byId, html, keepingFocus, range, write } from "./dom.js";
import { badge, dealColours, nameOf, player } from "./seats.js";
import { textOf, translate } from "./words.js";

const TABS = { people: "who_plays", league: "league", paused: "paused_games" };
const PLAYERS = ["person", "cpu_easy", "cpu_medium", "cpu_hard"];

/** Draws the view on show again, if it is one that follows the table. @type {(() => void) | null} */
let redraw = null;

/** @param {Partial<Frame>} news */
export function followPeople(news) {
  if (["board", "scene", "regulars", "held", "plays", "phone"].some((part) => part in news)) redraw?.();
}

/** The attribute of a control that this page may not use. @param {boolean} allowed */
const disabledUnless = (allowed) => (allowed ? null : "");

/** @param {keyof typeof TABS} current @param {Child[]} children */
export function tabbed(current, ...children) {
  const tabs = Object.entries(TABS).map(([name, key]) =>
    html("a", { class: "pill", href: `#${name}`, "aria-current": name === current ? "page" : null }, textOf(key)),
  );
  return html("div", { class: "narrow people" }, html("div", { class: "tabs" }, tabs), children);
}

/**
 * Asks the table for a change, and resolves to whether it was made. If not, `notice` says why.
 * @param {string} kind @param {object} details @param {Element} notice
 */
export async function change(kind, details, notice) {
  const headers = credentials();
  const refusal = await fetch(`page/people/${kind}`, { method: "POST", headers, body: JSON.stringify(details) })
    .then((response) => (response.status === 413 ? textOf("name_too_long") : response.json()))
    .catch(() => textOf("offline"));
  write(notice, translate(refusal));
  return !refusal;
}

export const newNotice = () => html("p", { class: "refusal", role: "alert" });

/**
 * A button for what cannot be undone. It asks first, and a double tap lands on the way out.
 * @param {string} label @param {() => string} question @param {() => void} act
 */
export function careful(label, question, act) {
  const place = html("div", { class: "careful" });
  const start = html("button", { class: "pill", type: "button", onclick: confirm }, label);
  function confirm() {
    const cancel = html("button", { class: "pill", type: "button", onclick: reset }, textOf("cancel"));
    const agree = html("button", { class: "pill danger", type: "button", onclick: act }, label);
    place.replaceChildren(cancel, html("p", { role: "alert" }, question()), agree);
    cancel.focus();
  }
  function reset() {
    place.replaceChildren(start);
    start.focus();
  }
  place.append(start);
  return place;
}

/**
 * A part that is drawn again when the table changes it, except under somebody's typing or press.
 * @param {(company: Company, notice: HTMLElement, refresh: () => void) => Child} draw
 */
async function following(draw) {
  const [part, notice] = [html("div", { class: "stack" }), newNotice()];
  let [drawn, asked, pressed] = ["", 0, false];
  // A button that is replaced between the press and the release gets no click.
  part.addEventListener("pointerdown", async ({ target, button }) => {
    if (button || !(/** @type {Element} */ (target).closest("a, button"))) return;
    pressed = true;
    await released();
    pressed = false;
    again();
  });
  async function refresh() {
    const mine = ++asked;
    const company = await ask("people");
    const seen = JSON.stringify([company, frame.palette]);
    const { activeElement: field } = document;
    const typing = field instanceof HTMLInputElement && field.value !== field.defaultValue;
    if (mine !== asked || seen === drawn || typing || pressed) return;
    drawn = seen;
    dealColours(part, frame.palette ?? []);
    const drawing = html("div", { class: "stack" }, draw(company, notice, again));
    keepingFocus(byId("history"), () => part.replaceChildren(drawing));
  }
  function again() {
    if (part.isConnected) refresh().catch(() => {});
  }
  await refresh();
  redraw = again;
  return [notice, part];
}

/** Resolves when the pointer is let go, or turns to scrolling. */
function released() {
  const over = new AbortController();
  return new Promise((resolve) => {
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, resolve, { signal: over.signal });
  }).then(() => over.abort());
}

export const seatsView = async () => tabbed("people", await following(seats));
export const pausedView = async () => tabbed("paused", await following(paused));

/** @param {Company} company @param {HTMLElement} notice @param {() => void} refresh */
function seats({ seats, people, next, may }, notice, refresh) {
  const seated = seats.map(([name]) => name);
  const vacant = seats.findIndex(([name, level], at) => !name && !level && may.name[at]) + 1;

  /** @param {number} seat @param {string | null} name @param {number | null} player */
  async function fill(seat, name, player) {
    const made = await change("seat", { seat, name, player }, notice);
    refresh();
    return made;
  }

  /** @param {[string, number]} _ @param {number} at */
  function row([name, level], at) {
    const [seat, label] = [at + 1, textOf("seat", { seat: at + 1 })];
    const input = html("input", {
      value: level ? "" : name,
      placeholder: level ? nameOf([...Array(at), null], seat) : label,
      "aria-label": label,
      "data-key": `name ${seat}`,
      list: "known-people",
      autocomplete: "off",
      autocapitalize: "words",
      enterkeyhint: "done",
      dir: "auto",
      disabled: disabledUnless(may.name[at]),
    });
    input.addEventListener("change", async () => {
      const typed = input.value;
      // A name is somebody's, so it takes the seat back from the computer.
      if (!(await change("seat", { seat, name: typed, player: level ? 0 : null }, notice))) return;
      input.defaultValue = typed;
      refresh();
    });
    const options = PLAYERS.map((key, value) =>
      html("option", { value, selected: value === level ? "" : null }, textOf(key)),
    );
    const kind = html("select", { "aria-label": textOf("played_by", { seat }), "data-key": `kind ${seat}` }, options);
    kind.disabled = !may.player[at];
    kind.addEventListener("change", async () => {
      if (!(await fill(seat, null, kind.selectedIndex))) kind.selectedIndex = level;
    });
    return html("li", {}, badge(seat), input, kind);
  }

  // The names close up after a tap, so the rest of a double tap would seat somebody else.
  const regulars = people.filter(({ name }) => !seated.includes(name)).slice(0, 12);
  /** @param {Person} person */
  const regular = ({ name }) =>
    html(
      "button",
      { class: "pill", onclick: (/** @type {MouseEvent} */ tap) => tap.detail < 2 && fill(vacant, name, null) },
      html("bdi", { class: "name" }, name),
    );
  return [
    html("h1", {}, textOf("who_plays")),
    html("p", { class: "quiet" }, textOf(next ? "in_the_next_game" : "in_this_game")),
    html("ol", { class: "card seating" }, seats.map(row)),
    html(
      "datalist",
      { id: "known-people" },
      people.map(({ name }) => html("option", { value: name })),
    ),
    vacant > 0 &&
      regulars.length > 0 && [
        html("p", { class: "quiet" }, textOf("tap_a_regular", { seat: vacant })),
        html("div", { class: "tabs" }, regulars.map(regular)),
      ],
    html("a", { class: "pill bright", href: "#" }, textOf("to_the_table")),
  ];
}

/** @param {Company} company @param {HTMLElement} notice @param {() => void} refresh */
function paused({ paused, may }, notice, refresh) {
  /** @param {Company["paused"][number]} game */
  function card({ number, game, names, palette, turn }) {
    const resume = async () => (await change("resume", { number }, notice)) && location.assign("#");
    const giveUp = () => change("give-up", { number }, notice).then(refresh);
    const party = range(names.length).map((at) => player(names, at + 1));
    const item = html(
      "li",
      { class: "card" },
      html(
        "div",
        { class: "spread" },
        html("h2", {}, titleOf(game)),
        html(
          "button",
          { class: "pill bright", onclick: resume, disabled: disabledUnless(may.resume) },
          textOf("resume"),
        ),
      ),
      html("span", { class: "party" }, party),
      html(
        "p",
        { class: "quiet" },
        textOf("game_number", { number }),
        " · ",
        textOf("next_up", { name: nameOf(names, turn) }),
      ),
      may.giveUp && careful(textOf("give_up"), () => textOf("really_give_up"), giveUp),
    );
    dealColours(item, palette);
    return item;
  }
  const pause = () => change("pause", {}, notice).then(refresh);
  return [
    html("h1", {}, textOf("paused_games")),
    may.pause && html("button", { class: "pill bright", onclick: pause }, textOf("pause_this")),
    paused.length
      ? html("ol", { class: "stack" }, paused.map(card))
      : html("p", { class: "empty" }, textOf("none_paused")),
  ];
}
