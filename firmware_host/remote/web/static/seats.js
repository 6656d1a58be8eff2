// Shows the players. A colour always comes with its seat's number, as not everybody can tell seven colours apart.

import { config } from "./connection.js";
import { classes, html, set } from "./dom.js";
import { say, translate } from "./words.js";

/** @param {Names} names @param {number} seat */
export const nameOf = (names, seat) =>
  names[seat - 1] || (names[seat - 1] === null ? say("Computer {seat}", { seat }) : say("Seat {seat}", { seat }));

/**
 * Sets the seats' colours on an element, each with a background and a text colour that have a contrast of 4.5 to 1.
 * @param {HTMLElement} within @param {number[]} order which of the colours each seat has, from 1; by default its own
 */
export function dealColours(within, order = config.colours.map((_, at) => at + 1)) {
  order.forEach((which, at) => {
    const colour = config.colours[which - 1];
    const [red, green, blue] = [1, 3, 5].map((from) => (parseInt(colour.slice(from, from + 2), 16) / 255) ** 2.2);
    const light = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.26;
    const ground = light ? colour : `color-mix(in srgb, ${colour} 84%, #000)`;
    set(within, {
      [`--seat${at + 1}`]: colour,
      [`--ground${at + 1}`]: ground,
      [`--ink${at + 1}`]: light ? "#000" : "#fff",
    });
  });
}

/** @param {number} seat */
export const paint = (seat) => ({
  "--seat": `var(--seat${seat})`,
  "--ground": `var(--ground${seat})`,
  "--ink": `var(--ink${seat})`,
});

/** @param {number} seat */
export const badge = (seat) => html("span", { class: "badge", ...paint(seat) }, seat);

/** @param {Names} names @param {number} seat */
export const player = (names, seat) =>
  html("span", { class: "player" }, badge(seat), html("bdi", { class: "name" }, nameOf(names, seat)));

/** Lists all the players of a game. @param {Names} names */
export function party(names) {
  const players = names.map((_, at) => player(names, at + 1));
  return html("span", { class: "party" }, players);
}

/** @param {HTMLElement} list @param {Standing} board */
export function showSeats(list, board) {
  list.replaceChildren(...board.homes.map((_, index) => seatItem(board, index + 1)));
}

/** @param {Standing} board @param {number} seat */
function seatItem(board, seat) {
  const [home, space] = [board.homes[seat - 1], board.spaces[seat - 1]];
  /** @type {Record<string, boolean>} */
  const states = {
    winner: board.winners.length === 1 && board.winners[0] === seat,
    draw: board.winners.length > 1 && board.winners.includes(seat),
    to_play: board.turn === seat,
    marked: seat in board.marks,
    selected: board.selected === seat,
    out: home === null,
  };
  const marked = translate(board.marks[seat]);
  const words = { winner: say("Winner"), draw: say("Draw"), to_play: say("To play"), marked, out: say("Out") };
  const state = Object.entries(words).find(([key]) => states[key])?.[1];
  return html(
    "li",
    { class: classes(states), ...paint(seat) },
    player(board.names, seat),
    state && html("span", { class: "state" }, state),
    states.selected && html("span", { class: "unseen" }, say("Selected")),
    html("span", { class: "where" }, home !== space && html("small", {}, `${home} → `), space ?? "–"),
  );
}
