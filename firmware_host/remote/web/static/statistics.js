// Results and busts by seat, and whether each die looks fair.

import { ask, titleOf } from "./connection.js";
import { html } from "./dom.js";
import { paint, player } from "./seats.js";
import { bar, div, empty, note, table, tableRow } from "./widgets.js";
import { languageCode, number, say, sayPlural } from "./words.js";

export async function statisticsView() {
  const { games, results, dice } = await ask("statistics");
  /** @param {string} title @param {HTMLElement[]} cards */
  const part = (title, cards) => (cards.length ? [html("h2", {}, title), div("columns", cards)] : []);
  return div(
    "narrow",
    div(
      "spread",
      html("h1", {}, say("Statistics")),
      html("a", { class: "pill", href: `visits/current.html?language=${languageCode()}` }, say("Monthly report")),
    ),
    !games && empty(say("No games yet. Play one, and it will be here.")),
    part(say("Is the die fair?"), dice.map(dieCard)),
    part(say("Results"), results.map(resultsCard)),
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
    sayPlural("{count} game", "{count} games", games),
    sayPlural("{count} finished", "{count} finished", finished),
    sayPlural("{count} draw", "{count} draws", draws),
  ];
  return html(
    "section",
    { class: "card" },
    html("h3", {}, sayPlural("{game}, {count} player", "{game}, {count} players", players, { game: titleOf(game) })),
    note(tally.join(", ")),
    table([say("Players"), say("Wins"), ...(busts ? [say("Busts")] : [])], rows),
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
  const title = entered
    ? sayPlural("Your own die, {count} side", "Your own die, {count} sides", sides)
    : sayPlural("Electronic die, {count} side", "Electronic die, {count} sides", sides);
  /** @type {Record<string, string>} */
  const verdicts = {
    too_few: say("Too few rolls to tell."),
    early: say("Nothing odd so far, but so few rolls would only show a strong bias."),
    fair: say("No sign of bias: the counts vary as a fair die's do."),
    unusual: say("Uneven, but no proof: a fair die does this about once in {odds} tests.", { odds: Math.round(1 / p) }),
    suspect: say("Suspect: a fair die is this uneven less than once in 1,000 tests."),
  };
  const rolled = sayPlural(
    "{count} roll. The line marks an even share.",
    "{count} rolls. The line marks an even share.",
    rolls,
  );
  return html(
    "section",
    { class: "card" },
    html("h3", {}, title),
    html("p", { class: `verdict ${verdict}` }, verdicts[verdict]),
    html("ol", { class: "faces", "--even": rolls / sides / most }, faces.map(column)),
    note(rolled, test && [html("br", {}), say("Chi-square {value}, p = {p}", test)]),
  );
}
