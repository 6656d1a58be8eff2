// A game's steps and decisions, in words.

import { nameOf } from "./seats.js";
import { textOf, translate } from "./words.js";

/** Describes a move's steps, each with the name of its piece. @param {Names} names @param {Steps} steps */
function stepsOf(names, steps) {
  /** @param {number[]} step */
  const told = ([seat, by]) =>
    textOf(by > 0 ? "steps_forward" : "steps_back", { name: nameOf(names, seat), count: Math.abs(by) });
  return steps.map(told).join(", ");
}

/** @param {Names} names @param {number[]} winners */
export const result = (names, winners) =>
  winners.length > 1 ? textOf("draw") : textOf("won", { name: nameOf(names, winners[0]) });

/** What came of a step, in sentences. @param {Names} names @param {{ news: Phrase[], winners: number[] }} step */
export const outcome = (names, { news, winners }) =>
  news.map(translate).concat(winners.length ? `${result(names, winners)}.` : []);

/** Describes one step of a game: what was done, and what came of it. @param {Deed & { winners: number[] }} step */
export function story(step) {
  const { by, did, names } = step;
  if (!did) return textOf("opening");
  const key = { roll: "rolled", move: "moved", stop: "stopped", setup: "position_set" }[did.kind];
  const action = textOf(key, { name: nameOf(names, by), face: did.face, steps: stepsOf(names, did.steps ?? []) });
  return [action, ...outcome(names, step)].join(" ");
}

/** @param {Names} names @param {Statement} statement */
export const decision = (names, { kind, steps }) =>
  steps ? stepsOf(names, steps) : textOf(kind === "roll" ? "rolling" : "stopping");
