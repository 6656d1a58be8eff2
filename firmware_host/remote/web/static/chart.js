// A line chart of each seat's chances through a game. Each line is labelled with its seat's number near its peak.

import { set, svg } from "./dom.js";
import { paint } from "./seats.js";
import { percent, say } from "./words.js";

const WIDTH = Math.min(480, innerWidth - 64); // so that its figures are not shrunk on a phone
const [HEIGHT, LEFT, MARGIN] = [220, 48, 14];
const LABEL = 10;

export class Chart {
  /**
   * `slips` are the [step, seat] points to mark with a ring.
   * @param {number[][]} chances @param {number[][]} slips @param {(step: number) => void} onPick
   */
  constructor(chances, slips, onPick) {
    const last = Math.max(chances.length - 1, 1);
    const span = WIDTH - LEFT - MARGIN;
    /** @param {number} step */
    const x = (step) => LEFT + (span * step) / last;
    this.x = x;
    /** @param {number} share */
    const y = (share) => MARGIN + (HEIGHT - 2 * MARGIN) * (1 - share);
    const lines = chances[0].map((_, at) => chances.map((shares, step) => [x(step), y(shares[at])]));
    /** @param {number} share */
    const rule = (share) => [
      svg("path", { class: "rule", d: `M${LEFT} ${y(share)}h${span}` }),
      svg("text", { class: "scale", x: LEFT - 8, y: y(share) }, percent(share)),
    ];
    /** @param {number[]} slip */
    const ring = ([step, seat]) =>
      svg("circle", { class: "slip", cx: x(step), cy: y(chances[step][seat - 1]), r: 3.5 });
    /** @param {PointerEvent} event */
    const pick = (event) => {
      const { left, width } = this.root.getBoundingClientRect();
      if (event.buttons) onPick(Math.round(((((event.clientX - left) / width) * WIDTH - LEFT) / span) * last));
    };
    this.cursor = svg("path", { class: "cursor" });
    this.root = svg(
      "svg",
      { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": say("Chances of winning") },
      [0, 0.25, 0.5, 0.75, 1].flatMap(rule),
      this.cursor,
      lines.map((points, at) => svg("polyline", { points: points.join(" "), ...paint(at + 1) })),
      labels(lines),
      slips.map(ring),
    );
    set(this.root, { onpointerdown: pick, onpointermove: pick });
  }

  /** @param {number} step */
  mark(step) {
    set(this.cursor, { d: `M${this.x(step)} ${MARGIN}V${HEIGHT - MARGIN}` });
  }
}

/** @param {number[][][]} lines */
function labels(lines) {
  /** @type {number[][]} */
  const taken = [];
  /** @param {number[]} point */
  const clear = ([x, y]) => taken.every((other) => Math.hypot(x - other[0], y - other[1]) > 2 * LABEL);
  return lines.map((points, at) => {
    const highest = [...points].sort((a, b) => a[1] - b[1]);
    taken.push(highest.find(clear) ?? highest[0]);
    const label = [svg("circle", { r: LABEL }), svg("text", {}, at + 1)];
    return svg("g", { class: "label", transform: `translate(${taken[at]})`, ...paint(at + 1) }, label);
  });
}
