// Results and busts by seat, and whether each die looks fair.

import { ask, titleOf } from "./connection.js";
import { html } from "./dom.js";
import { paint, player } from "./seats.js";
import { bar, div, empty, note, table, tableRow } from "./widgets.js";
import { language, number, textOf } from "./words.js";

export async function statisticsView() {
  const { games, results, dice } = await ask("statistics");
  /** @param {string} key @param {HTMLElement[]} cards */
  const part = (key, cards) => (cards.length ? [html("h2", {}, textOf(key)), div("columns", cards)] : []);
  return div(
    "narrow",
    div(
      "spread",
      html("h1", {}, textOf("statistics")),
      html("a", { class: "pill", href: `visits/current.html?language=${language()}` }, textOf("monthly_report")),
    ),
    !games && empty("no_games"),
    part("is_it_fair", dice.map(dieCard)),
    part("results", results.map(resultsCard)),
  );
}

/** @param {Results} results */
function resultsCard({ game, players, games, finished, draws, wins, busts }) {
  const columns = busts ? [wins, busts] : [wins];
  const rows = wins.map((_, at) => {
    const cells = columns.map((counts) => [number(counts[at]), bar(counts[at] / Math.max(...counts, 1))]);
    return tableRow(player([], at + 1), cells, paint(at + 1));
  });
  const tally = [
    textOf("tally_games", { count: games }),
    textOf("tally_finished", { count: finished }),
    textOf("tally_draws", { count: draws }),
  ];
  return html(
    "section",
    { class: "card" },
    html("h3", {}, textOf("table_of", { game: titleOf(game), count: players })),
    note(tally.join(", ")),
    table(["players", "wins", ...(busts ? ["busts"] : [])], rows),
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
    note(textOf("rolls", { count: rolls }), test && [html("br", {}), textOf("chi_square", test)]),
  );
}
