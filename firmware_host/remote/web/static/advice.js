// A slip on the board: the move that was played and the better one, as marks and in words, with the reason.

import { gameNamed } from "./connection.js";
import { html, svg } from "./dom.js";
import { bothMoves, outcome } from "./narration.js";
import { nameOf } from "./seats.js";
import { along, arc, point } from "./spiral.js";
import { div, note, tool } from "./widgets.js";
import { say, translate } from "./words.js";

/** The two run side by side, and one ring fits in the other, as both moves may use the same spaces. */
const MARKS = { played: { lane: 13, ring: 17 }, better: { lane: -13, ring: 22 } };
const CHOICES = /** @type {const} */ (["played", "better"]);
const HUB = 58; // its radius

/**
 * Marks both moves on a board that shows the position before them, and brings them and all the pieces into view.
 * @param {import("./board.js").Board} board @param {Standing} standing @param {Slip} slip
 */
export function markSlip(board, { game, pieces }, slip) {
  const { shift } = gameNamed(game);
  const inView = pieces.flatMap(({ seat, space }) => (seat ? [point(space + shift)] : []));
  for (const choice of CHOICES) {
    const { lane, ring } = MARKS[choice];
    const marks = slip[choice].paths.map(([, from, to]) => arrow(from + shift, to + shift, lane, ring));
    const rolls = slip[choice].kind === "roll";
    const group = svg("g", { class: `mark ${choice}` }, marks, rolls && svg("circle", { class: "hub", r: HUB }));
    board.under.append(group);
    for (const [, from, to] of slip[choice].paths)
      for (let space = Math.min(from, to); space <= Math.max(from, to); space++) inView.push(point(space + shift));
    if (rolls) inView.push([-HUB, -HUB], [HUB, HUB]);
  }
  board.camera.frame(inView, null);
}

/**
 * Draws an arrow along the track, and a ring round the spot that it leads to.
 * @param {number} from @param {number} to @param {number} lane @param {number} ring
 */
function arrow(from, to, lane, ring) {
  const [cx, cy] = point(to);
  const way = Math.sign(to - from);
  const tip = to - way * along(to, ring - 5);
  const [left, right] = [-6, 6].map((side) => point(tip - way * along(to, 10), lane + side));
  const head = svg("path", { class: "head", d: `M${left}L${point(tip, lane)}L${right}Z` });
  return [way !== 0 && [svg("path", { d: arc(from, tip, lane) }), head], svg("circle", { cx, cy, r: ring })];
}

/**
 * Puts a slip into words. `turn` shows the slip that is so many places on in the list.
 * @param {Slip} slip @param {number | null} die
 * @param {{ played: string, better: string }} chances @param {(by: number) => void} turn
 */
export function advice(slip, die, chances, turn) {
  const { names } = slip;
  const name = nameOf(names, slip.seat);
  /** @param {(typeof CHOICES)[number]} choice */
  const line = (choice) => {
    const { kind, paths } = slip[choice];
    const spaces = paths.map(([, from, to]) => `${from}\u00a0→\u00a0${to}`).join(", ");
    const detail = kind === "roll" ? translate(slip.stake) : spaces;
    const more = [detail && `(${detail})`, ...outcome(names, slip[choice])];
    return html("p", { class: choice }, html("b", {}, bothMoves(slip)[choice]), " ", more.filter(Boolean).join(" "));
  };
  const rolled = die && [" · ", html("span", {}, say("Die: {face}", { face: die }))];
  return [
    div(
      "turner",
      tool("back", say("Previous slip"), () => turn(-1)),
      html("h2", {}, say("{name} to play", { name }), rolled),
      tool("forward", say("Next slip"), () => turn(1)),
    ),
    CHOICES.map(line),
    note(say("{name}'s chance of winning: {played} as played, {better} with the better move.", { name, ...chances })),
  ];
}
