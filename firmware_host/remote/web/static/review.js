// The review of a finished game: its chances, each player's costliest decisions, and luck against skill.

import { Chart } from "./chart.js";
import { all, html, set } from "./dom.js";
import { bothMoves } from "./narration.js";
import { badge, paint, player } from "./seats.js";
import { card, div, note, table, tableRow } from "./widgets.js";
import { percent, say } from "./words.js";

const TENTHS = { minimumFractionDigits: 1 };

/** @param {GameReview["players"][number]} who */
const labelOf = ({ seat, name }) => player(Array(seat).fill(name), seat);

export class Review {
  /**
   * `go` shows a step on the board, from `first` to `last`, and `showSlip` a slip.
   * @param {Promise<GameReview | null>} coming @param {number[]} steps
   * @param {(index: number) => void} go @param {ShowSlip} showSlip
   */
  constructor(coming, [first, last], go, showSlip) {
    this.first = first;
    this.last = last;
    this.go = go;
    this.showSlip = showSlip;
    this.index = last;
    this.readout = html("ul", { class: "readout" });
    /** @type {HTMLElement[]} */
    this.slips = [];
    const waiting = html("p", { class: "empty", role: "status" }, say("Working out the review..."));
    this.root = div("review", waiting);
    coming.then(
      (review) => this.root.replaceChildren(...(review ? this.#cards(review) : [])),
      () => waiting.replaceChildren(say("This cannot be read just now.")),
    );
  }

  /** @param {number} index */
  mark(index) {
    this.index = index;
    if (!this.chart || !this.review) return;
    this.chart.mark(index - this.first);
    const shares = this.review.chances[index - this.first] ?? [];
    /** @param {number} share */
    const figure = (share) => (index === this.last ? percent(share) : this.#figure(share));
    this.readout.replaceChildren(...shares.map((share, at) => html("li", {}, badge(at + 1), figure(share))));
    this.review.costliest.forEach((slip, at) => {
      set(all("button", this.slips[at])[0], { "aria-current": slip.index - 1 === index ? "step" : null });
    });
  }

  /** @param {GameReview} review */
  #cards(review) {
    this.review = review;
    review.costliest = review.costliest.filter(({ index }) => index > this.first).sort((a, b) => a.seat - b.seat);
    const rings = review.costliest.map(({ index, seat }) => [index - 1 - this.first, seat]);
    this.chart = new Chart(review.chances, rings, (step) => this.go(this.first + step));
    this.slips = review.costliest.map((slip, at) => this.#slip(slip, () => this.#show(review, at)));
    this.mark(this.index);
    const byPlayer = review.players.map((who) => {
      /** @param {Slip} slip */
      const isHers = ({ seat, names }) => seat === who.seat && names[seat - 1] === who.name;
      const theirs = this.slips.filter((_, at) => isHers(review.costliest[at]));
      const list = theirs.length ? html("ol", { class: "slips" }, theirs) : note(say("No costly decision."));
      return html("section", {}, html("h3", {}, labelOf(who)), list);
    });
    const basis = review.exact
      ? say("Exact, if everybody plays perfectly from each step on.")
      : say("These figures are estimates.");
    const explained = say(
      "Luck is what the die did to a player's chances. Skill is what their own decisions cost, so 0 is faultless.",
    );
    const addedUp = say("Both are added up over the whole game.");
    return [
      card(say("Chances of winning"), this.chart.root, this.readout, note(basis)),
      card(say("Luck against skill"), this.#luck(review), note(explained, " ", addedUp)),
      card(say("Costliest decisions"), byPlayer),
    ];
  }

  /** @param {number} share @param {Intl.NumberFormatOptions} [options] */
  #figure(share, options) {
    return (this.review?.exact ? "" : "≈\u00a0") + percent(share, options);
  }

  /** @param {number} share */
  #change(share) {
    return this.#figure(share, { signDisplay: "exceptZero", ...TENTHS }).replace("-", "−");
  }

  /** Shows one slip of the list, which wraps round. @param {GameReview} review @param {number} at */
  #show(review, at) {
    const slip = /** @type {Slip} */ (review.costliest.at(at % review.costliest.length));
    const best = review.chances[slip.index - 1 - this.first][slip.seat - 1];
    const [better, played] = [best, Math.max(best - slip.loss, 0)].map((it) => this.#figure(it, TENTHS));
    this.showSlip(slip, { better, played }, (by) => this.#show(review, at + by));
  }

  /** @param {Slip} slip @param {() => void} onclick */
  #slip(slip, onclick) {
    const { played, better } = bothMoves(slip);
    const button = html(
      "button",
      { onclick },
      html("span", {}, say("Step {step} of {steps}", { step: slip.index - 1, steps: this.last })),
      html("strong", {}, this.#change(-slip.loss)),
      html("span", { class: "quiet" }, played),
      html("span", { class: "better" }, better),
    );
    return html("li", {}, button);
  }

  /** @param {GameReview} review */
  #luck({ players }) {
    const widest = Math.max(...players.flatMap(({ luck, skill }) => [luck, skill]).map(Math.abs), 0.01);
    /** @param {number} share */
    const swing = (share) => [this.#change(share), html("span", { class: "swing", "--share": share / widest })];
    const rows = players.map((who) => tableRow(labelOf(who), [swing(who.luck), swing(who.skill)], paint(who.seat)));
    return table([say("Players"), say("Luck"), say("Skill")], rows);
  }
}
