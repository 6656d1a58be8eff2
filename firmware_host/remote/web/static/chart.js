// A line chart of each seat's chances through a game. Each line is labelled with its seat's number near its peak.

import { set, svg } from "./dom.js";
import { paint } from "./seats.js";
import { percent, say } from "./words.js";

const WIDTH = Math.min(480, innerWidth - 64); // so that its figures are not shrunk on a phone
const [HEIGHT, LEFT, MARGIN] = [220, 48, 14];
const LABEL = 10;

/**
 * Draws a chart's rule at the height `y`, with its figure before it.
 * @param {number} left @param {number} right @param {number} y @param {string} figure
 */
export const rule = (left, right, y, figure) => [
  svg("path", { class: "rule", d: `M${left} ${y}H${right}` }),
  svg("text", { class: "scale", x: left - 8, y }, figure),
];

/**
 * `slips` are the [step, seat] points to mark with a ring. The result's `mark` moves the cursor to a step.
 * @param {number[][]} chances @param {number[][]} slips @param {(step: number) => void} onPick
 */
export function chancesChart(chances, slips, onPick) {
  const last = Math.max(chances.length - 1, 1);
  const span = WIDTH - LEFT - MARGIN;
  /** @param {number} step */
  const x = (step) => LEFT + (span * step) / last;
  /** @param {number} share */
  const y = (share) => MARGIN + (HEIGHT - 2 * MARGIN) * (1 - share);
  const lines = chances[0].map((_, at) => chances.map((shares, step) => [x(step), y(shares[at])]));
  const cursor = svg("path", { class: "cursor" });
  const root = svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": say("Chances of winning") },
    [0, 0.25, 0.5, 0.75, 1].map((share) => rule(LEFT, LEFT + span, y(share), percent(share))),
    cursor,
    lines.map((points, at) => svg("polyline", { points: points.join(" "), ...paint(at + 1) })),
    labels(lines),
    slips.map(([step, seat]) => svg("circle", { class: "slip", cx: x(step), cy: y(chances[step][seat - 1]), r: 3.5 })),
  );
  /** @param {PointerEvent} event */
  const pick = (event) => {
    const { left, width } = root.getBoundingClientRect();
    if (event.buttons) onPick(Math.round(((((event.clientX - left) / width) * WIDTH - LEFT) / span) * last));
  };
  /** @param {number} step */
  const mark = (step) => set(cursor, { d: `M${x(step)} ${MARGIN}V${HEIGHT - MARGIN}` });
  return { root: set(root, { onpointerdown: pick, onpointermove: pick }), mark };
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
