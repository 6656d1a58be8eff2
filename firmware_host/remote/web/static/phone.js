// This page as somebody's phone: joining with a code, taking a seat, and the signal of its turn.

import { config, frame, offer, send } from "./connection.js";
import { byId, html, keepingFocus, onSubmit, range, write } from "./dom.js";
import { offerButton } from "./evening.js";
import { isMyTurn } from "./offers.js";
import { nameOf, player } from "./seats.js";
import { closeSheets, isOpen, openSheet } from "./sheet.js";
import { chime } from "./sound.js";
import { datalist, div, newNotice, note, pill } from "./widgets.js";
import { language, textOf, translate } from "./words.js";

const BUZZ_MS = [120, 80, 120];

const nameField = html("input", { maxlength: 40, list: "regulars", autocomplete: "given-name", "data-key": "name" });
let signalled = false;
let seatsBefore = "";
let joined = false;
/** @type {number | null} */
let seat = null;

export function wirePhone() {
  byId("take-seat").addEventListener("click", () => (frame.plays || frame.phone ? offerSeats() : askForCode()));
}

export function followPhone() {
  const { phone, plays, board, scene } = frame;
  if (!board) return;
  const [justJoined, justSeated] = [Boolean(phone) && !joined, Boolean(phone?.seat) && phone?.seat !== seat];
  joined = Boolean(phone);
  seat = phone?.seat ?? null;
  // Not for every move, as drawing the sheet again would disturb whoever is typing in it.
  const { held, seatRefusals, mayName, evening } = frame;
  const seatsNow = JSON.stringify([board.names, held, seatRefusals, mayName, evening?.offers, seat, language()]);
  const seatsChanged = seatsNow !== seatsBefore;
  seatsBefore = seatsNow;
  const watching = !plays && !phone;
  byId("take-seat").hidden = config.kiosk || (watching && !scene.joinable);
  const sitting = seat !== null && seat <= board.names.length; // the next game may be for fewer
  const hers = handedOver() ? textOf("handed_over") : textOf("you_are", { name: nameOf(board.names, seat ?? 0) });
  const label = sitting ? hers : textOf(watching ? "join" : "take_a_seat");
  write(byId("take-seat-label"), label);
  byId("take-seat").title = label;
  byId("take-seat").classList.toggle("bright", !plays && !sitting);
  if (isOpen("seat-sheet") && (justSeated || watching)) closeSheets();
  else if (justJoined && !seat && !plays) offerSeats();
  else if (isOpen("seat-sheet") && seatsChanged) keepingFocus(byId("seat-sheet"), offerSeats);
  signal();
}

/** Whether the computer plays the seat of this phone's person. */
const handedOver = () => seat !== null && frame.board.names[seat - 1] === null;

function signal() {
  const mine = isMyTurn();
  document.title = mine ? `● ${textOf("your_turn")}` : config.look?.title || "Tableside";
  document.body.classList.toggle("my-turn", mine);
  if (mine && !signalled) {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
    chime();
  }
  signalled = mine;
}

function askForCode() {
  const words = html("input", {
    id: "code",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: false,
    required: "",
  });
  const form = onSubmit(html("form", {}, words, pill(textOf("join"), {}, "bright")), () => offer("join", words.value));
  openSheet("join-sheet", textOf("join"), html("label", { for: "code" }, textOf("type_the_code")), form, newNotice());
  words.focus();
}

function offerSeats() {
  const { board, held, openSeats, seatRefusals, mayName, plays, scene } = frame;
  if (!mayName) nameField.value = "";
  /** @param {string} line @param {string} key */
  const action = (line, key) => pill(textOf(key), { "data-key": key, onclick: () => run(line) });
  /** @param {number} number */
  const seatButton = (number) => {
    const own = number === seat && textOf(handedOver() ? "take_seat_back" : "yours");
    const state = translate(seatRefusals[number - 1]) || own;
    const attributes = {
      disabled: openSeats.includes(number) ? null : "",
      "data-key": number,
      onclick: () => run(`seat ${number} ${nameField.value.trim()}`.trim()),
    };
    return html("button", attributes, player(board.names, number), state && html("span", { class: "quiet" }, state));
  };
  const numbers = range(board.homes.length).map((index) => index + 1);
  openSheet(
    "seat-sheet",
    textOf("take_a_seat"),
    html("p", {}, textOf(handedOver() ? "computer_has_it" : openSeats.length ? "seat_explained" : "no_seat_free")),
    mayName && html("label", { class: "field" }, textOf("your_name"), nameField),
    datalist("regulars", frame.regulars),
    div("seat-choice", numbers.map(seatButton)),
    !seat && held.length > 0 && note(textOf("seat_lost")),
    div(
      "spread",
      offerButton("add_player") ?? (!openSeats.length && offerButton("new_game")),
      seat && action("seat none", "leave_seat"),
      plays && scene.invites && action("invite", "invite_phones"),
    ),
    html("div", { class: "spread", onclick: closeSheets }, offerButton("pause"), seat && offerButton("invite_phones")),
    newNotice(),
  );
}

/** @param {string} line */
function run(line) {
  send(line);
  if (line === "invite" || line.split(" ")[1] === String(seat)) closeSheets();
}
