// Draws the live table from each frame, redrawing only the parts that changed.

import { Board } from "./board.js";
import { config, frame, gameNamed, send } from "./connection.js";
import { all, byId, classes, html, keepingFocus, set, write } from "./dom.js";
import { showEvening } from "./evening.js";
import { Landings } from "./landings.js";
import { isResting, offered, rest, take, waitForTheDie } from "./offers.js";
import { showContrast, showPanel } from "./panel.js";
import { dealColours, nameOf, paint, showSeats } from "./seats.js";
import { playTones } from "./sound.js";
import { recall, remember } from "./storage.js";
import { selection, showTray } from "./tray.js";
import { language, say, translate } from "./words.js";

/** @type {Intl.DateTimeFormatOptions} */
const OPENING_TIME = { weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit" };
const phoneSized = matchMedia("(max-width: 600px), (max-height: 440px)");

/** @type {Board} */
let board;
/** @type {Landings} */
let landings;

rest.addEventListener("change", showControls);
phoneSized.addEventListener("change", showControls);
byId("menu").addEventListener("click", () => send("hold undo"));
byId("new-game").addEventListener("click", () => take({ line: "new_game" }, frame.evening?.id));
byId("hint").addEventListener("click", () => take(offered("hint")[0]));
byId("show-buttons").addEventListener("click", () => {
  remember("controls", prefersTouch() ? "buttons" : "touch");
  showControls();
});

/** @param {Partial<Frame>} news the parts of the frame to draw again */
export function showTable(news) {
  /** @param {(keyof Frame)[]} parts */
  const changed = (...parts) => parts.some((part) => part in news) && parts.every((part) => part in frame);
  if (changed("config")) {
    dealColours(document.body);
    board = new Board(byId("board"));
    landings = new Landings(board);
  }
  if (changed("palette")) for (const id of ["table", "seat-sheet"]) dealColours(byId(id), frame.palette);
  if (changed("panel")) showPanel(frame.panel, config.panelSize);
  if (changed("contrast")) showContrast(frame.contrast);
  if (changed("lights")) board.lights.show(frame.lights);
  if (changed("leds", "board")) showLeds(frame.leds, gameNamed(frame.board.game));
  if (changed("lamps")) {
    for (const button of all("[data-button]"))
      set(button, { "data-lit": frame.lamps[button.dataset.button ?? ""] ?? null });
  }
  if (changed("tones") && !frame.phone) playTones(frame.tones, frame.volume); // a phone is within earshot of the table
  if (changed("tumbling")) board.root.classList.toggle("tumbling", frame.tumbling);
  if (changed("board")) showBoard(frame.board);
  if (changed("turn")) waitForTheDie();
  if (changed("board", "turn", "scene", "plays", "phone", "tumbling", "acts", "waiting", "staff", "evening"))
    showControls();
  if (changed("scene", "caption", "board")) {
    const demo = frame.scene.mode === "attract" && !frame.scene.dark;
    const caption = frame.scene.closed ? `${translate(frame.waiting.headline)}. ${opening()}` : frame.caption;
    const told = `${caption} ${frame.turn ? selection() : ""}`.trim();
    write(byId("caption"), demo ? say("A demo game is playing. Press any button to play.") : told);
  }
}

/** When a closed kiosk opens, by the table's clock and in its zone. */
export function opening() {
  const { opens } = frame.scene;
  return opens ? say("Opens again: {when}", { when: new Date(opens).toLocaleString(language(), OPENING_TIME) }) : "";
}

/** Puts a sign on the board while the panel is dark, or the table would look dead. */
function showSign() {
  const { dark, closed } = frame.scene;
  const [heading, text] = byId("sign").children;
  byId("sign").hidden = !dark || document.body.dataset.controls === "touch";
  write(heading, translate(frame.waiting.headline));
  write(text, closed ? opening() : frame.caption);
}

/** @param {Standing} standing */
function showBoard(standing) {
  board.show(standing);
  const game = gameNamed(standing.game);
  write(byId("title"), game.title);
  write(byId("aim"), translate(game.aim));
}

function prefersTouch() {
  if (config.kiosk) return false; // its panel teaches the game
  if (frame.phone) return true; // it may not press the six buttons
  return recall("controls") ? recall("controls") === "touch" : phoneSized.matches;
}

/** Redraws the controls, which depend on what this page may do now. */
export function showControls() {
  const { scene, plays, turn } = frame;
  if (!scene) return;
  const { mode, dark, recorded, over } = scene;
  const needsButtons = plays && (!turn || over);
  document.body.dataset.controls = prefersTouch() && !needsButtons ? "touch" : "buttons";
  byId("table").classList.toggle("dark", dark);
  byId("table").classList.toggle("attract", scene.mode === "attract" && !dark);
  byId("table").classList.toggle("closed", scene.closed);
  showSign();
  write(byId("menu"), config.kiosk ? say("Start again") : say("Menu"));
  byId("menu").hidden = !plays || !(mode === "play" || (mode === "setup" && !config.kiosk));
  byId("new-game").hidden = over || !frame.evening?.offers.includes("new_game"); // then it is in the tray
  set(byId("hint"), { "aria-disabled": isResting() }).hidden = !offered("hint").length;
  set(byId("show-buttons"), { "aria-pressed": !prefersTouch() }).hidden =
    config.kiosk || needsButtons || Boolean(frame.phone);
  byId("report").hidden = !(config.kiosk && frame.staff);
  byId("review").hidden = !over;
  byId("download").hidden = !recorded;
  const focused = document.activeElement?.closest("#choices, .landing");
  landings.show();
  showTray();
  showEvening();
  keepingFocus(byId("seats"), showSelectableSeats);
  // If the focused control has gone, move a keyboard user's focus to the next thing to do.
  if (focused && document.activeElement === document.body) {
    const next = all(".choice:not(.small), .landing, .buttons [data-button=roll]").find(
      (it) => it.getClientRects().length,
    );
    (next ?? byId("choices")).focus({ preventScroll: true });
  }
}

function showSelectableSeats() {
  showSeats(byId("seats"), frame.board);
  for (const offer of offered("select")) {
    const attributes = {
      "aria-label": say("Select {name}", { name: nameOf(frame.board.names, offer.seat) }),
      "aria-pressed": offer.seat === frame.board.selected,
      "data-key": offer.line,
      onclick: () => take(offer),
    };
    byId("seats").children[offer.seat - 1].append(html("button", attributes));
  }
}

/** @param {Frame["leds"]} leds @param {Game} game */
function showLeds({ seats, warning }, game) {
  /** @param {string} kind @param {boolean} lit @param {Attributes} colours @param {Child} label */
  const led = (kind, lit, colours, label) =>
    html("span", { class: classes({ led: true, [kind]: true, lit }), ...colours }, label);
  byId("leds").replaceChildren(
    ...seats.map((lit, index) => led("seat", lit, paint(index + 1), index + 1)),
    ...(config.warningLed ? [led("warning", warning, {}, translate(game.warning))] : []),
  );
}
