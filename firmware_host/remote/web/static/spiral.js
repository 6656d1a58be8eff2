// The spiral's geometry in millimetres, from the table's own measurements.

import { config } from "./connection.js";
import { range } from "./dom.js";

const STEPS_PER_SPOT = 6;

/** @param {number} spot */
export function polar(spot) {
  const { perLap, radius, gap } = config.spiral;
  return { angle: (2 * Math.PI * spot) / perLap, radius: radius - (gap * spot) / perLap };
}

/** @param {number} spot @param {number} [outward] */
export function point(spot, outward = 0) {
  const { angle, radius } = polar(spot);
  return [(radius + outward) * Math.sin(angle), -(radius + outward) * Math.cos(angle)];
}

/**
 * Converts a length along the track to a fraction of the cell at that spot.
 * @param {number} spot @param {number} length
 */
export const along = (spot, length) => length / (polar(1).angle * polar(spot).radius);

/** @param {number} from @param {number} to @param {number} outward */
function curve(from, to, outward) {
  const steps = Math.ceil(Math.abs(to - from) * STEPS_PER_SPOT);
  const points = range(steps + 1).map((step) => point(from + ((to - from) * step) / steps, outward));
  return points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L");
}

/** @param {number} from @param {number} to @param {number} outward */
export const arc = (from, to, outward) => `M${curve(from, to, outward)}`;

/** @param {number} spot @param {number} inset */
export function cell(spot, inset) {
  const [half, edge] = [0.5 - along(spot, inset), config.spiral.gap / 2 - inset];
  return `M${curve(spot - half, spot + half, edge)}L${curve(spot + half, spot - half, -edge)}Z`;
}
