// Pans and zooms the board. On a small screen it zooms in on the play, so that the numbers can be read.

import { html, icon, set } from "./dom.js";
import { labelled } from "./widgets.js";
import { say } from "./words.js";

// Scales, in pixels per millimetre of the board.
const [SMALLEST, ROOMY, LARGEST] = [0.7, 1.1, 1.5];
const MARGIN = 26;
const NUMBER_REMS = 0.875;
const [SMALL_NUMBERS, LARGE_NUMBERS] = [11.5, 17.5]; // font sizes in millimetres; a cell fits no larger
const GLIDE_MS = 350;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  /** @param {HTMLElement} root @param {SVGElement[]} layers @param {number[]} plate its centre and radius */
  constructor(root, layers, plate) {
    this.root = root;
    this.layers = layers;
    this.plate = plate;
    this.points = [plate];
    /** @type {number[] | null} */
    this.anchor = plate;
    this.whole = false;
    this.view = [plate[0], plate[1], 0]; // its centre and scale
    this.goal = this.view;
    this.gliding = 0;
    this.toggle = html("button", { class: "tool zoom", hidden: "" }, icon("zoom"));
    this.toggle.addEventListener("click", () => {
      this.whole = !this.whole;
      this.#aim(true);
    });
    new ResizeObserver(() => this.#aim(false)).observe(root);
  }

  /**
   * Fits `points` in view. If the numbers would get too small, only `anchor` is sure to be in view, if there is one.
   * @param {number[][]} points @param {number[] | null} anchor
   */
  frame(points, anchor) {
    this.points = points;
    this.anchor = anchor;
    set(this.toggle, labelled(say("Whole board")));
    this.#aim(true);
  }

  /** Converts a pointer's position to board coordinates. @param {MouseEvent} event */
  pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.root.getBoundingClientRect();
    const [x, y, scale] = this.view;
    const signed = this.root.classList.contains("turned") ? -scale : scale;
    return [x + (clientX - left - width / 2) / signed, y + (clientY - top - height / 2) / signed];
  }

  /** Works out the best centre and scale, and moves there, with an animation if `gently`. @param {boolean} gently */
  #aim(gently) {
    const size = [this.root.clientWidth, this.root.clientHeight];
    const [, , rim] = this.plate;
    const widest = Math.min(...size) / (2 * rim);
    if (!widest) return;
    const ends = [0, 1]
      .map((axis) => this.points.map((point) => point[axis]))
      .map((all) => [Math.min(...all), Math.max(...all)]);
    const fitting = Math.min(...ends.map(([low, high], axis) => size[axis] / (high - low + 2 * MARGIN)));
    const { anchor } = this;
    const least = Math.max(widest, anchor ? SMALLEST : 0);
    const scale = this.whole || widest >= ROOMY ? widest : clamp(fitting, least, LARGEST);
    const centre = ends.map(([low, high], axis) => {
      const half = size[axis] / scale / 2;
      const [near, spare] = [Math.max(half - 2 * MARGIN, 0), Math.max(rim - half, 0)];
      const middle = (low + high) / 2;
      const wanted = anchor && scale > fitting ? clamp(middle, anchor[axis] - near, anchor[axis] + near) : middle;
      return clamp(wanted, this.plate[axis] - spare, this.plate[axis] + spare);
    });
    this.toggle.hidden = widest >= ROOMY;
    set(this.toggle, { "aria-pressed": this.whole });
    this.root.classList.toggle("zoomed", scale > widest);
    const goal = [...centre, scale];
    if (gently && goal.join() === this.goal.join()) return;
    this.goal = goal;
    const pixels = NUMBER_REMS * parseFloat(getComputedStyle(document.documentElement).fontSize);
    set(this.root, { "--numbers": `${clamp(pixels / scale, SMALL_NUMBERS, LARGE_NUMBERS)}px` });
    this.#glide(size, gently && this.view[2] && !reducedMotion.matches ? GLIDE_MS : 0);
  }

  /** @param {number[]} size @param {number} duration */
  #glide([width, height], duration) {
    const [from, began] = [this.view, performance.now()];
    const step = () => {
      const share = duration ? Math.min((performance.now() - began) / duration, 1) : 1;
      this.view = from.map((value, at) => value + (this.goal[at] - value) * share * (2 - share));
      const [x, y, scale] = this.view;
      const viewBox = [x - width / scale / 2, y - height / scale / 2, width / scale, height / scale].join(" ");
      for (const layer of this.layers) set(layer, { viewBox });
      if (share < 1) this.gliding = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.gliding);
    step();
  }
}
