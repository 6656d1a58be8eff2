// How to play: each game on offer in a few lines, the one on the board first, and then the buttons.

import { config, frame } from "./connection.js";
import { html, icon } from "./dom.js";
import { storyText } from "./look.js";
import { openSheet } from "./sheet.js";
import { div, note } from "./widgets.js";
import { say, translate } from "./words.js";

const meanings = () => ({
  roll: say("Rolls the die, and accepts a choice."),
  stop: say("Ends your turn, and leaves a menu."),
  back: say("Moves the piece back, or changes a choice."),
  forward: say("Moves the piece forward, or changes a choice."),
  next: say("Picks the next piece. Hold it for a hint, if hints are on."),
  undo: config.kiosk
    ? say("Takes a move back, but never a roll. Hold it to start again.")
    : say("Takes a move back, but never an electronic roll. Hold it for the menu."),
});

/** Puts its arrow before each BACK and FORWARD. It is drawn, as a phone shows "◀" as an emoji. @param {string} text */
const withSymbols = (text) => text.split(/(BACK|FORWARD)/).map((it, at) => [at % 2 > 0 && icon(it.toLowerCase()), it]);

export function openHelp() {
  const names = new Set([frame.board.game, ...frame.scene.offered]);
  const games = [...names].flatMap((name) => config.games.filter((game) => game.name === name && game.aim));
  const byTouch = say(
    "Tap the middle of the board to roll. Then tap a lit space, or drag a piece to it. When a tick shows in the middle, tap it to end your turn.",
  );
  openSheet(
    "help",
    say("How to play"),
    div("own-story", storyText()),
    div("columns", games.map(rules)),
    html("h3", {}, say("Play by touch")),
    html("p", {}, byTouch),
    html("h3", {}, say("The buttons")),
    html("p", {}, say("The screen always says whose turn it is and what to press.")),
    html("dl", { class: "columns" }, Object.entries(meanings()).map(meaning)),
    note(say("Translations are model-made.")),
  );
}

/** @param {Game} game */
function rules({ title, aim, howToPlay }) {
  const steps = howToPlay.map((step) => html("li", {}, withSymbols(translate(step))));
  return html("section", {}, html("h3", {}, title), html("p", {}, translate(aim)), html("ol", {}, steps));
}

/** @param {string[]} entry */
function meaning([button, text]) {
  const key = document.querySelector(`[data-button=${button}] kbd`)?.textContent;
  const name = html("dt", {}, withSymbols(button.toUpperCase()), " ", html("kbd", {}, key));
  return html("div", {}, name, html("dd", {}, text));
}
