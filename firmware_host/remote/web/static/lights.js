// The strip's pixels, each glowing in its cell.

import { config } from "./connection.js";
import { lastOf, range, set, svg, unpack } from "./dom.js";
import { along, arc, cell } from "./spiral.js";

const SLOWEST_PULSE_MS = 2500;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Lights {
  /** @param {number} inset */
  constructor(inset) {
    this.lamps = range(config.spiral.spots).map((spot) => {
      const half = 0.5 - along(spot, inset + 2);
      return svg(
        "g",
        {},
        svg("path", { class: "glow", d: cell(spot, inset) }),
        svg("path", { class: "lamp", d: arc(spot - half, spot + half, config.spiral.gap / 2 - inset - 1.5) }),
      );
    });
    this.root = svg("g", { class: "lights" }, this.lamps);
    /** @type {{ bytes: Uint8Array, until: number }[]} */
    this.recent = [];
    this.fading = 0;
  }

  /** @param {string} packed */
  show(packed) {
    const now = performance.now();
    if (this.recent.length) lastOf(this.recent).until = now;
    this.recent.push({ bytes: unpack(packed), until: Infinity });
    this.#draw();
  }

  /** Draws the lights. With reduced motion each keeps its recent brightest colour, so that nothing blinks. */
  #draw() {
    const since = reducedMotion.matches ? performance.now() - SLOWEST_PULSE_MS : Infinity;
    this.recent = this.recent.filter(({ until }) => until >= since);
    this.lamps.forEach((lamp, spot) => {
      const colours = this.recent.map(({ bytes }) => bytes.subarray(3 * spot, 3 * spot + 3));
      shine(
        lamp,
        colours.reduce((best, colour) => (rank(colour) > rank(best) ? colour : best)),
      );
    });
    clearTimeout(this.fading);
    if (this.recent.length > 1) this.fading = setTimeout(() => this.#draw(), SLOWEST_PULSE_MS / 4);
  }
}

/**
 * Orders colours by brightness. Ties are broken too, or a space that alternates colours would still blink.
 * @param {Uint8Array} colour
 */
const rank = ([red, green, blue]) => Math.max(red, green, blue) * 2 ** 24 + (red << 16) + (green << 8) + blue;

/** @param {SVGElement} lamp @param {Uint8Array} colour */
function shine(lamp, colour) {
  if (lamp.dataset.colour === colour.join()) return;
  const level = Math.max(...colour);
  const hue = [...colour].map((channel) => Math.round((255 * channel) / (level || 1)));
  set(lamp, { "data-colour": colour.join(), "--hue": `rgb(${hue})`, "--level": level / 255 });
}
