// The review of a finished game: its chances, each player's costliest decisions, and luck against skill.

import { chancesChart } from "./chart.js";
import { html, set } from "./dom.js";
import { bothMoves } from "./narration.js";
import { badge, paint, player } from "./seats.js";
import { card, note, table, tableRow } from "./widgets.js";
import { percent, say } from "./words.js";

const TENTHS = { minimumFractionDigits: 1 };

/** @param {GameReview["players"][number]} who */
const labelOf = ({ seat, name }) => player(Array(seat).fill(name), seat);

/**
 * Builds the review's cards, and returns them with `mark`, which has them follow a step.
 * `go` shows a step on the board, from `first` to `last`, and `showSlip` a slip.
 * @param {GameReview} review @param {number[]} steps @param {(index: number) => void} go @param {ShowSlip} showSlip
 */
export function reviewCards({ chances, costliest, players, exact }, [first, last], go, showSlip) {
  const slips = costliest.filter(({ index }) => index > first).sort((a, b) => a.seat - b.seat);
  /** @param {number} share @param {Intl.NumberFormatOptions} [options] */
  const figure = (share, options) => (exact ? "" : "≈\u00a0") + percent(share, options);
  /** @param {number} share */
  const change = (share) => figure(share, { signDisplay: "exceptZero", ...TENTHS });

  const rings = slips.map(({ index, seat }) => [index - 1 - first, seat]);
  const chart = chancesChart(chances, rings, (step) => go(first + step));
  const readout = html("ul", { class: "readout" });
  const buttons = slips.map((slip, at) =>
    html(
      "button",
      { onclick: () => show(at) },
      html("span", {}, say("Step {step} of {steps}", { step: slip.index - 1, steps: last })),
      html("strong", {}, change(-slip.loss)),
      html("span", { class: "quiet" }, bothMoves(slip).played),
      html("span", { class: "better" }, bothMoves(slip).better),
    ),
  );

  /** @param {number} index */
  function mark(index) {
    chart.mark(index - first);
    const shares = (chances[index - first] ?? []).map((share) => (index === last ? percent(share) : figure(share)));
    readout.replaceChildren(...shares.map((share, at) => html("li", {}, badge(at + 1), share)));
    for (const [at, slip] of slips.entries())
      set(buttons[at], { "aria-current": slip.index - 1 === index ? "step" : null });
  }

  /** Shows one slip of the list, which wraps round. @param {number} at */
  function show(at) {
    const slip = /** @type {Slip} */ (slips.at(at % slips.length));
    const best = chances[slip.index - 1 - first][slip.seat - 1];
    const [better, played] = [best, Math.max(best - slip.loss, 0)].map((it) => figure(it, TENTHS));
    showSlip(slip, { better, played }, (by) => show(at + by));
  }

  const byPlayer = players.map((who) => {
    /** @param {Slip} slip */
    const isHers = ({ seat, names }) => seat === who.seat && names[seat - 1] === who.name;
    const theirs = buttons.filter((_, at) => isHers(slips[at])).map((button) => html("li", {}, button));
    const list = theirs.length ? html("ol", { class: "slips" }, theirs) : note(say("No costly decision."));
    return html("section", {}, html("h3", {}, labelOf(who)), list);
  });
  const basis = exact
    ? say("Exact, if everybody plays perfectly from each step on.")
    : say("These figures are estimates.");
  const explained = say(
    "Luck is what the die did to a player's chances. Skill is what their own decisions cost, so 0 is faultless.",
  );
  const addedUp = say("Both are added up over the whole game.");
  const cards = [
    card(say("Chances of winning"), chart.root, readout, note(basis)),
    card(say("Luck against skill"), luckTable(players, change), note(explained, " ", addedUp)),
    card(say("Costliest decisions"), byPlayer),
  ];
  return { cards, mark };
}

/** @param {GameReview["players"]} players @param {(share: number) => string} change */
function luckTable(players, change) {
  const widest = Math.max(...players.flatMap(({ luck, skill }) => [luck, skill]).map(Math.abs), 0.01);
  /** @param {number} share */
  const swing = (share) => [change(share), html("span", { class: "swing", "--share": share / widest })];
  const rows = players.map((who) => tableRow(labelOf(who), [swing(who.luck), swing(who.skill)], paint(who.seat)));
  return table([say("Players"), say("Luck"), say("Skill")], rows);
}
