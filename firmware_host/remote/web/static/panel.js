// Draws the OLED's picture, which arrives as one bit per pixel.

import { byId, set, unpack } from "./dom.js";

const LIT = [214, 244, 255, 255];

const canvas = /** @type {HTMLCanvasElement} */ (byId("panel"));

/** @param {string} packed @param {number[]} size */
export function showPanel(packed, [width, height]) {
  set(canvas, { width, height });
  canvas.classList.toggle("square", width === height);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const image = context.createImageData(width, height);
  const bytes = unpack(packed);
  for (let pixel = 0; pixel < 8 * bytes.length; pixel++) {
    if (bytes[pixel >> 3] & (0x80 >> (pixel & 7))) image.data.set(LIT, 4 * pixel);
  }
  context.putImageData(image, 0, 0);
}

/** @param {number} contrast */
export const showContrast = (contrast) => set(canvas, { "--contrast": contrast / 255 });
