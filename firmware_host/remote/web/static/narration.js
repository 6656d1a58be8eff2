// A game's steps and decisions, in words.

import { nameOf } from "./seats.js";
import { say, translate } from "./words.js";

/** Describes a move's steps, each with the name of its piece. @param {Names} names @param {Steps} steps */
export function stepsOf(names, steps) {
  const told = steps.map(([seat, by]) => {
    const values = { name: nameOf(names, seat), count: Math.abs(by) };
    return by > 0 ? say("{name} forward {count}", values) : say("{name} back {count}", values);
  });
  return told.join(", ");
}

/** @param {Names} names @param {number[]} winners */
export const result = (names, winners) =>
  winners.length > 1 ? say("Draw") : say("{name} won", { name: nameOf(names, winners[0]) });

/** What came of a step, in sentences. @param {Names} names @param {{ news: Phrase[], winners: number[] }} step */
export const outcome = (names, { news, winners }) =>
  news.map(translate).concat(winners.length ? `${result(names, winners)}.` : []);

/** Describes one step of a game: what was done, and what came of it. @param {Deed & { winners: number[] }} step */
export function story(step) {
  const { by, did, names } = step;
  if (!did) return say("The game begins.");
  const name = nameOf(names, by);
  const action = {
    roll: say("{name} rolls {face}.", { name, face: did.face }),
    move: say("{name} moves: {steps}.", { name, steps: stepsOf(names, did.steps ?? []) }),
    stop: say("{name} stops.", { name }),
    setup: say("The position is set."),
  }[did.kind];
  return [action, ...outcome(names, step)].join(" ");
}

/** @param {Names} names @param {Statement} statement */
export const decision = (names, { kind, steps }) =>
  steps ? stepsOf(names, steps) : kind === "roll" ? say("roll again") : say("stop here");

/** @param {Slip} slip */
export const bothMoves = ({ names, played, better }) => ({
  played: say("Played: {decision}", { decision: decision(names, played) }),
  better: say("Better: {decision}", { decision: decision(names, better) }),
});
