// The league, and each person's own page: charts, rivals, and what can be changed about her.

import { rule } from "./chart.js";
import { ask, config } from "./connection.js";
import { fill, html, lastOf, onSubmit, svg, write } from "./dom.js";
import { address, careful, change, folded, link, tabbed } from "./people.js";
import { bar, captioned, card, div, empty, newNotice, note, pill, select, table, tableRow } from "./widgets.js";
import { language, number, percent, say, sayPlural, translate } from "./words.js";

const [HEIGHT, LEFT, MARGIN] = [150, 56, 12];
const CHARTED = { rating: 0, luck: 1, skill: 2 }; // the order of the values at the end of a result
const SIGNED = /** @type {const} */ ({ signDisplay: "exceptZero" });

/** @param {number} rating */
const points = (rating) => number(rating, { useGrouping: false, maximumFractionDigits: 0 });

/** @param {number} wins @param {number} games */
const winsOf = (wins, games) => say("{wins} of {games}", { wins: number(wins), games: number(games) });

/** @param {number} count */
const gamesLeft = (count) =>
  sayPlural("Working out luck and skill: {count} game left", "Working out luck and skill: {count} games left", count);

/** @param {string} who a person's name as in an address, or nothing for the whole league @param {Place} place */
export async function leagueView(who, place) {
  const [body, progress] = [div("stack"), html("p", { class: "quiet", role: "status" })];
  /** @type {[Entry[], Roster]} */
  const [league, roster] = await Promise.all([ask("league"), ask(`people?person=${who}`)]);
  const named = () => roster.people.find(({ name }) => encodeURIComponent(name) === who)?.name ?? "";
  const rivals = league.find(({ name }) => name === named())?.rivals ?? [];
  const form = named() && !roster.refusals.describe ? editor(named(), rivals, roster) : null;

  /** @param {Entry[]} entries */
  function draw(entries) {
    const name = named();
    if (!name) form?.remove();
    const hers = entries.find((entry) => entry.name === name && entry.games);
    const title = html("h1", {}, html("bdi", {}, name));
    fill(body, name ? [title, hers ? personal(hers) : empty(say("No finished game yet."))] : standings(entries));
  }

  /** Luck and skill come from reviews, which the table works out only while somebody waits for them. */
  async function catchUp() {
    let [worked, left] = [false, 0];
    do {
      const news = await ask("league/waiting");
      [worked, left] = [worked || news.done > 0, news.left];
      write(progress, left ? gamesLeft(left) : "");
    } while (left && body.isConnected);
    if (worked && body.isConnected) draw(await ask("league"));
  }

  // Only the figures are drawn again, as somebody may be typing in the form.
  place.refresh = () =>
    Promise.all([ask("league"), ask("people")])
      .then(([entries, { people }]) => {
        roster.people = people;
        draw(entries);
      })
      .then(catchUp)
      .catch(() => {});
  draw(league);
  catchUp().catch(() => {});
  return tabbed("league", body, progress, form);
}

/** Ranks those who have finished a game. The others are folded away. @param {Entry[]} entries */
function standings(entries) {
  const league = entries.filter(({ games }) => games);
  const others = entries.flatMap(({ name, games }) => (games ? [] : [name]));
  const most = Math.max(1, ...league.flatMap(({ wins, fair_share: fair }) => [wins, fair]));
  const rows = league.map(({ name, games, wins, fair_share: fair, rating }) => {
    const fairBar = html("span", { class: "bar fair", "--share": wins / most, "--fair": fair / most });
    return tableRow(link(name), [points(rating), [winsOf(wins, games), fairBar]]);
  });
  const ranking = [
    div("card", table([say("Players"), say("Rating"), say("Wins")], rows)),
    note(say("The mark on each bar is a fair share of wins. Open a name for more.")),
  ];
  return [
    html("h1", {}, say("League")),
    league.length > 0 && ranking,
    others.length > 0 && folded(say("People with no finished game"), others),
    !entries.length && empty(say("Nobody is known yet. Name the seats, and play a game.")),
  ];
}

/** @param {Entry} entry */
function personal(entry) {
  const { games, wins, fair_share: fair, rating, streak, best_streak: best, luck, skill, rivals } = entry;
  /** @param {string} label @param {string} value */
  const figure = (label, value) => html("div", {}, html("dt", {}, label), html("dd", {}, value));
  /** @param {number} value */
  const share = (value) => percent(value, SIGNED);
  /** @param {number | null} value */
  const mean = (value) => ({ share: share(value ?? 0) });
  /** @param {keyof typeof CHARTED} key @param {string} legend */
  const chartCard = (key, legend, base = 0, format = share) => {
    const known = entry.results.flatMap(([game, started, won, ...values]) => {
      const value = values[CHARTED[key]];
      return value === null ? [] : [{ game, started, won, value }];
    });
    const title = { rating: say("Rating"), luck: say("Luck"), skill: say("Skill") }[key];
    return known.length > 0 && card(title, chart(title, known, base, format, key === "rating"), note(legend));
  };
  const versus = rivals.map(([rival, together, won, lost]) =>
    tableRow(link(rival), [number(together), [`${number(won)} : ${number(lost)}`, bar(won / (won + lost || 1))]]),
  );
  return [
    html(
      "dl",
      { class: "card figures" },
      figure(say("Rating"), points(rating)),
      figure(say("Wins"), winsOf(wins, games)),
      figure(say("Fair share"), number(fair, { maximumFractionDigits: 1 })),
      figure(say("Wins in a row"), number(streak)),
      figure(say("Best run"), number(best)),
    ),
    div(
      "columns",
      chartCard("rating", say("After each game. Gold marks a win."), 1000, points),
      rivals.length > 0 && card(say("Head to head"), table([say("Players"), say("Games"), say("Won : lost")], versus)),
      chartCard("luck", say("The share of the win that the die gave in each game: {share} on average.", mean(luck))),
      chartCard("skill", say("The share that decisions gave away: {share} on average. 0 is faultless.", mean(skill))),
    ),
  ];
}

/**
 * One value for each game, as a line or as bars from `base`. Games that she won stand out.
 * @param {string} label @param {{ game: number, started: number | null, won: boolean, value: number }[]} games
 * @param {number} base @param {(value: number) => string} format @param {boolean} joined
 */
function chart(label, games, base, format, joined) {
  const width = Math.min(380, innerWidth - 64);
  const values = games.map(({ value }) => value);
  const [low, high] = [Math.min(base, ...values), Math.max(base, ...values)];
  const step = (width - LEFT) / games.length;
  /** @param {number} at */
  const x = (at) => LEFT + step * (at + 0.5);
  /** @param {number} value */
  const y = (value) => MARGIN + ((HEIGHT - 2 * MARGIN - 16) * (high - value)) / (high - low || 1);
  const levels = [base, ...[low, high].filter((level) => Math.abs(y(level) - y(base)) > 14)];
  /** @param {(typeof games)[number]} game */
  const when = ({ game, started }) =>
    started
      ? new Date(1000 * started).toLocaleDateString(language(), { dateStyle: "medium" })
      : say("Game {number}", { number: game });
  const marks = games.map(({ won, value }, at) =>
    joined
      ? svg("circle", { class: won ? "won" : "lost", cx: x(at), cy: y(value), r: Math.min(3.5, step / 2) })
      : svg("path", {
          class: won ? "won" : "lost",
          d: `M${x(at)} ${y(base)}V${y(value)}`,
          "stroke-width": Math.min(14, step * 0.7),
        }),
  );
  const newest = values.slice(-10).map(format).join(", ");
  return svg(
    "svg",
    { class: "chart over-time", viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": `${label}: ${newest}` },
    levels.map((level) => rule(LEFT, width, y(level), format(level))),
    joined && svg("polyline", { points: values.map((value, at) => [x(at), y(value)]).join(" ") }),
    marks,
    svg("text", { class: "scale first", x: LEFT, y: HEIGHT - 8 }, when(games[0])),
    svg("text", { class: "scale", x: width, y: HEIGHT - 8 }, when(lastOf(games))),
  );
}

/** @param {string} name @param {Entry["rivals"]} rivals @param {Roster} roster */
function editor(name, rivals, { people, colours, refusals }) {
  const [notice, person] = [newNotice(), people.find((each) => each.name === name)];
  const named = colours.map((text, at) => [at + 1, translate({ text, values: {} })]);
  const onchange = () =>
    change("describe", { name, colour: Number(colour.value) || null, language: tongue.value || null }, notice);
  const colour = select([["", say("Any")], ...named], person?.colour, { onchange });
  const tongue = select([["", say("Any")], ...config.languages], person?.language, { onchange });
  /** @param {string} kind @param {object} details @param {string} next where she is to be found afterwards */
  const leave = async (kind, details, next) => (await change(kind, details, notice)) && location.replace(next);

  const input = html("input", { value: name, autocomplete: "off", dir: "auto" });
  const renamer = onSubmit(html("form", {}, captioned(say("Name"), input), pill(say("Rename"))), () =>
    leave("rename", { old: name, new: input.value }, address(input.value.trim().replace(/\s+/g, " ").normalize())),
  );
  const others = people.filter((each) => each !== person).map((each) => [each.name, each.name]);
  const heir = select([["", say("Nobody")], ...others.sort()], "", { onchange: offerMerge });
  const merging = html("div", {});
  function offerMerge() {
    const played = rivals.some(([rival]) => rival === heir.value);
    const warning = played ? say("Careful: these two have played each other.") : "";
    const effect = say("All the games of {name} go to {other}. This cannot be undone.", { name, other: heir.value });
    const merge = () => leave("rename", { old: name, new: heir.value, merge: true }, address(heir.value));
    fill(merging, heir.value && careful(say("Merge"), `${effect} ${warning}`, merge));
  }
  const forgetting = say("The name {name} is taken out of every game. This cannot be undone.", { name });
  return html(
    "section",
    { class: "card editor" },
    div("pair", captioned(say("Colour"), colour), captioned(say("Language"), tongue)),
    !refusals.remove && renamer,
    notice,
    !refusals.remove && others.length > 0 && [captioned(say("Is the same person as"), heir), merging],
    !refusals.remove && careful(say("Forget"), forgetting, () => leave("forget", { name }, "#league")),
  );
}
