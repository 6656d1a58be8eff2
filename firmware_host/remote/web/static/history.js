// The list of past games, newest first.

import { ask, titleOf } from "./connection.js";
import { html, icon, range } from "./dom.js";
import { result } from "./narration.js";
import { party } from "./seats.js";
import { div, empty, pill } from "./widgets.js";
import { language, say } from "./words.js";

/** @param {Place} place */
export async function gamesView(place) {
  const list = html("ol", { class: "games" });
  const older = pill(say("Older games"));
  /** @type {number | null} */
  let oldest = null;

  async function more() {
    const { games, more } = await ask(oldest ? `games/before/${oldest}` : "games");
    list.append(...games.map(gameItem));
    oldest = games.at(-1)?.number;
    older.hidden = !more;
    place.oldest = Math.min(place.oldest ?? Infinity, oldest ?? Infinity);
  }

  older.addEventListener("click", async () => {
    const listed = list.children.length;
    older.disabled = true;
    older.textContent = await more().then(
      () => say("Older games"),
      () => say("This cannot be read just now."),
    );
    older.disabled = false;
    list.children[listed]?.querySelector("a")?.focus();
  });
  do await more();
  while (!older.hidden && Number(oldest) > place.oldest);
  const none = empty(say("No games yet. Play one, and it will be here."));
  return div("narrow", html("h1", {}, say("Past games")), oldest ? list : none, older);
}

/** @param {number} number @param {number | null} started */
export function numberAndDate(number, started) {
  const when =
    started && new Date(1000 * started).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  return say("Game {number}", { number }) + (when ? ` · ${when}` : "");
}

/** @param {PastGame} game */
function gameItem({ number, game, players, names: recorded, computers, winners, state, started }) {
  const names = range(players).map((at) => (computers.includes(at + 1) ? null : (recorded[at] ?? "")));
  const unfinished = { playing: say("In play"), paused: say("Paused") }[state] ?? say("Not finished");
  const ending = winners.length ? result(names, winners) : unfinished;
  return html(
    "li",
    { class: "card" },
    html(
      "a",
      { href: `#games/${number}` },
      html("h2", {}, titleOf(game)),
      html("span", { class: `ending ${state}` }, ending),
      party(names),
      html("span", { class: "quiet" }, numberAndDate(number, started)),
    ),
    html(
      "a",
      { class: "tool", href: `games/${number}.txt`, download: "", title: say("Download the record") },
      icon("save"),
      html("span", { class: "unseen" }, `${say("Download the record")}: ${say("Game {number}", { number })}`),
    ),
  );
}
