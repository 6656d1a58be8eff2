// Results and busts by seat, and whether each die looks fair.

import { ask, titleOf } from "./connection.js";
import { html } from "./dom.js";
import { paint, player } from "./seats.js";
import { language, number, textOf } from "./words.js";

export async function statisticsView() {
  const { games, results, dice } = await ask("statistics");
  /** @param {string} key @param {HTMLElement[]} cards */
  const part = (key, cards) =>
    cards.length ? [html("h2", {}, textOf(key)), html("div", { class: "columns" }, cards)] : [];
  return html(
    "div",
    { class: "narrow" },
    html(
      "div",
      { class: "spread" },
      html("h1", {}, textOf("statistics")),
      html("a", { class: "pill", href: `visits/current.html?language=${language()}` }, textOf("monthly_report")),
    ),
    !games && html("p", { class: "empty" }, textOf("no_games")),
    part("is_it_fair", dice.map(dieCard)),
    part("results", results.map(resultsCard)),
  );
}

/** @param {Results} results */
function resultsCard({ game, players, games, finished, draws, wins, busts }) {
  /** @param {string} key */
  const heading = (key) => html("th", { scope: "col" }, textOf(key));
  /** @param {number[]} counts @param {number} at */
  const bar = (counts, at) =>
    html("td", {}, number(counts[at]), html("span", { class: "bar", "--share": counts[at] / Math.max(...counts, 1) }));
  /** @param {number} _ @param {number} at */
  const row = (_, at) =>
    html("tr", paint(at + 1), html("th", { scope: "row" }, player([], at + 1)), bar(wins, at), busts && bar(busts, at));
  const tally = [
    textOf("tally_games", { count: games }),
    textOf("tally_finished", { count: finished }),
    textOf("tally_draws", { count: draws }),
  ];
  return html(
    "section",
    { class: "card" },
    html("h3", {}, textOf("table_of", { game: titleOf(game), count: players })),
    html("p", { class: "quiet" }, tally.join(", ")),
    html("table", {}, html("tr", {}, heading("players"), heading("wins"), busts && heading("busts")), wins.map(row)),
  );
}

/** @param {DieCounts} die */
function dieCard({ sides, entered, rolls, faces, chi_square: value, p_value: p, verdict }) {
  const most = Math.max(...faces);
  /** @param {number} count @param {number} at */
  const column = (count, at) =>
    html("li", { "--share": count / most }, html("b", {}, at + 1), html("span", {}, number(count)));
  const test = value !== null && {
    value: number(value, { maximumFractionDigits: 1 }),
    p: number(p, { maximumSignificantDigits: 2, notation: p < 0.0001 ? "scientific" : "standard" }),
  };
  return html(
    "section",
    { class: "card" },
    html("h3", {}, textOf(entered ? "real_die" : "electronic_die", { count: sides })),
    html("p", { class: `verdict ${verdict}` }, textOf(`verdict_${verdict}`, { odds: Math.round(1 / p) })),
    html("ol", { class: "faces", "--even": rolls / sides / most }, faces.map(column)),
    html(
      "p",
      { class: "quiet" },
      textOf("rolls", { count: rolls }),
      test && html("br", {}),
      test && textOf("chi_square", test),
    ),
  );
}
