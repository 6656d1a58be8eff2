// How to play: each game on offer in a few lines, the one on the board first, and then the buttons.

import { config, frame } from "./connection.js";
import { html, icon } from "./dom.js";
import { openSheet } from "./sheet.js";
import { div, note } from "./widgets.js";
import { knows, textOf, translate } from "./words.js";

const BUTTONS = ["roll", "stop", "back", "forward", "next", "undo"];

/** Puts its arrow before each BACK and FORWARD. It is drawn, as a phone shows "◀" as an emoji. @param {string} text */
const withSymbols = (text) => text.split(/(BACK|FORWARD)/).map((it, at) => [at % 2 > 0 && icon(it.toLowerCase()), it]);

export function openHelp() {
  const names = new Set([frame.board.game, ...frame.scene.offered]);
  const games = [...names].flatMap((name) => config.games.filter((game) => game.name === name && game.aim));
  openSheet(
    "help",
    textOf("how_to_play"),
    div("columns", games.map(rules)),
    html("h3", {}, textOf("by_touch")),
    html("p", {}, textOf("touch_explained")),
    html("h3", {}, textOf("buttons")),
    html("p", {}, textOf("follow_the_screen")),
    html("dl", { class: "columns" }, BUTTONS.map(meaning)),
    note(textOf("model_made")),
  );
}

/** @param {Game} game */
function rules({ title, aim, howToPlay }) {
  const steps = howToPlay.map((step) => html("li", {}, withSymbols(translate(step))));
  return html("section", {}, html("h3", {}, title), html("p", {}, translate(aim)), html("ol", {}, steps));
}

/** @param {string} button */
function meaning(button) {
  const key = document.querySelector(`[data-button=${button}] kbd`)?.textContent;
  const forVisitors = config.kiosk && knows(`help_${button}_kiosk`);
  return html(
    "div",
    {},
    html("dt", {}, withSymbols(button.toUpperCase()), " ", html("kbd", {}, key)),
    html("dd", {}, textOf(forVisitors ? `help_${button}_kiosk` : `help_${button}`)),
  );
}
