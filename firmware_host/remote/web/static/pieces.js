// Draws the pieces that a game describes (see game_page.py). Elements are reused, so that moves are animated.

import { all, byId, classes, fill, set, svg } from "./dom.js";
import { paint } from "./seats.js";
import { along, arc, point, polar } from "./spiral.js";

const ABREAST = 25; // millimetres between pieces that share a space
const TRAIL = -9.5;

/** Copies the shapes of a figure from index.html. @param {Piece["figure"]} figure @param {number} [seat] */
export function shapesOf(figure, seat) {
  const { content } = /** @type {HTMLTemplateElement} */ (byId(`${figure}-figure`));
  return all("svg > *", document.importNode(content, true)).map((it) => (it.matches("text") ? fill(it, seat) : it));
}

export class Pieces {
  constructor() {
    this.trails = svg("g", { class: "trails" });
    this.root = svg("g", { class: "pieces" });
    this.elements = new Map();
  }

  /** @param {Standing} board @param {Game} game */
  show(board, game) {
    const before = this.elements;
    const { pieces } = board;
    this.elements = new Map();
    for (const piece of pieces) {
      const { figure, seat, space, ringed, covered } = piece;
      const twins = pieces.filter((other) => other.figure === figure && other.seat === seat);
      const key = `${game.name} ${figure} ${seat} ${twins.indexOf(piece)}`;
      const element =
        before.get(key) ?? svg("g", seat ? { "data-seat": seat, ...paint(seat) } : {}, shapesOf(figure, seat));
      const crowd = pieces.filter((other) => other.space === space && !other.covered);
      const place = covered ? crowd.findIndex((other) => other.seat === seat) : crowd.indexOf(piece);
      const rings = ringed && seat && { selected: board.selected === seat, marked: seat in board.marks };
      set(element, {
        class: classes({ piece: true, [figure]: true, covered, ...rings }),
        "data-space": space,
        ...placement(space + game.shift, place, crowd.length),
      });
      if (!element.parentNode) this.root[figure === "disc" ? "prepend" : "append"](element);
      this.elements.set(key, element);
    }
    for (const [key, element] of before) if (!this.elements.has(key)) element.remove();
    this.trails.replaceChildren(...board.homes.flatMap((_, index) => trail(board, game, index + 1)));
  }
}

/**
 * Returns the CSS position of a piece. Those that share a space stand side by side, in two rows if there are many.
 * @param {number} spot @param {number} place @param {number} crowd
 */
export function placement(spot, place, crowd, apart = ABREAST) {
  const rows = crowd > 3 ? 2 : 1;
  const size = [1, 0.85][crowd - 1] ?? 0.72;
  const { angle, radius } = polar(spot + along(spot, ((place - (crowd - 1) / 2) * apart * size) / rows));
  const outward = rows === 1 ? 0 : place % 2 ? -10 : 10;
  return { "--angle": `${angle}rad`, "--radius": `${radius + outward}px`, "--size": size };
}

/**
 * Draws the path that a seat has moved along in this turn. A circle marks its start, unless a piece is there.
 * @param {Position} board @param {Game} game @param {number} seat
 */
function trail(board, game, seat) {
  const [home, space] = [board.homes[seat - 1], board.spaces[seat - 1]];
  if (home === space || home === null || space === null) return [];
  const [cx, cy] = point(home + game.shift);
  const vacated = !board.pieces.some((piece) => piece.seat === seat && piece.space === home);
  const path = svg("path", { d: arc(home + game.shift, space + game.shift, TRAIL) });
  return svg("g", paint(seat), path, vacated && svg("circle", { cx, cy, r: 11 }));
}
