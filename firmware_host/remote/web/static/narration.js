// A game's steps and decisions, in words.

import { nameOf } from "./seats.js";
import { textOf, translate } from "./words.js";

/**
 * Describes a move's steps. The mover's own piece is not named, unless others move with it.
 * @param {Names} names @param {number} mover @param {Steps} steps
 */
function stepsOf(names, mover, steps) {
  const own = steps.length === 1 && steps[0][0] === mover;
  /** @param {number[]} step */
  const told = ([seat, by]) =>
    textOf(`${own ? "own" : "steps"}_${by > 0 ? "forward" : "back"}`, {
      name: nameOf(names, seat),
      count: Math.abs(by),
    });
  return steps.map(told).join(", ");
}

/** @param {Names} names @param {number[]} winners */
export const result = (names, winners) =>
  winners.length > 1 ? textOf("draw") : textOf("won", { name: nameOf(names, winners[0]) });

/**
 * Describes one step of a game: what was done, and what came of it.
 * @param {Names} names @param {Deed & { winners: number[] }} step
 */
export function story(names, { by, did, news, winners }) {
  if (!did) return textOf("opening");
  const key = { roll: "rolled", move: "moved", stop: "stopped", setup: "position_set" }[did.kind];
  const action = textOf(key, { name: nameOf(names, by), face: did.face, steps: stepsOf(names, by, did.steps ?? []) });
  const ending = winners.length ? [`${result(names, winners)}.`] : [];
  return [action, ...news.map(translate), ...ending].join(" ");
}

/** @param {Names} names @param {number} mover @param {Statement} statement */
export const decision = (names, mover, { kind, steps }) =>
  steps ? stepsOf(names, mover, steps) : textOf(kind === "roll" ? "rolling" : "stopping");
