// The middle of the board. It shows the die or the steps left of it, or else whose turn it is or who has won.

import { svg } from "./dom.js";
import { shapesOf } from "./pieces.js";
import { paint } from "./seats.js";

// Each face's pips, as places in a square of three by three.
/** @type {Record<number, number[]>} */
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

/** @param {Standing} board @param {Game} game */
export function hub({ die, turn, winners, left }, game) {
  const seats = turn ? [turn] : winners;
  const blank = svg("g", { class: "blank" }, dieFace(game.sides, null));
  const face = die || !seats.length ? dieFace(game.sides, left ?? die ?? game.sides) : medals(seats, !turn);
  return [
    svg("circle", { class: "well", r: 58 }),
    svg("circle", { class: "ring", r: 51, ...(seats.length === 1 ? paint(seats[0]) : {}) }),
    svg("g", { class: "settled" }, left === 0 ? svg("path", { class: "tick", d: "M-22 2l15 15 29-32" }) : face),
    blank,
  ];
}

/** @param {number} sides @param {number | null} face */
function dieFace(sides, face) {
  const body =
    sides === 8
      ? svg("path", { d: "M0-35L32 21H-32Z" })
      : svg("rect", { x: -25, y: -25, width: 50, height: 50, rx: 8 });
  /** @param {number} place */
  const pip = (place) => svg("circle", { cx: 14 * ((place % 3) - 1), cy: 14 * (Math.floor(place / 3) - 1), r: 5 });
  const marks = sides === 6 ? PIPS[face ?? 0]?.map(pip) : svg("text", { y: sides === 8 ? 3 : 0 }, face);
  return svg("g", { class: "die" }, body, marks);
}

/** @param {number[]} seats @param {boolean} crowned */
function medals(seats, crowned) {
  const size = Math.min(crowned ? 0.8 : 1, 1.5 / seats.length);
  /** Draws a pawn, as a bare 1 in the die's place would look like a bust. @param {number} seat @param {number} index */
  function medal(seat, index) {
    const transform = `translate(${(index - (seats.length - 1) / 2) * 58 * size} ${crowned ? 14 : 0}) scale(${size})`;
    const outlines = shapesOf("pawn").filter((it) => it.matches("path"));
    const pawn = svg("g", { transform: "translate(0 4) scale(1.8)" }, outlines);
    return svg("g", { class: "medal", transform, ...paint(seat) }, pawn, svg("text", { y: 10 }, seat));
  }
  const crown = svg("path", { class: "crown", d: "M-18-14l-4-20 13 9 9-14 9 14 13-9-4 20z" });
  return [...seats.map(medal), crowned && crown];
}
