// The view for onlookers. It asks onlookers.py what to show, and fills in its markup in index.html.

import { ask, config, frame } from "./connection.js";
import { all, byId, html, set, write } from "./dom.js";
import { story } from "./look.js";
import { dealColours, paint } from "./seats.js";
import { opening } from "./table.js";
import { languageCode, percent, say, translate } from "./words.js";

const TICK_MS = 200;
const VERDICT_MS = 6000; // to read a verdict, though play goes on
const RESULT_MS = 14000; // before a finished game gives way to today's charts
const REFRESH_MS = 5000; // as a request may fail, the day ends, and its games are solved a few at a time
const SLIDE_MS = 20000; // the charts have two such spells, and then each page of the museum's story has one
const PAGE = /.{1,360}(?:[.!?] |$)|.{1,360} |.{1,360}/gs; // ends with a sentence, or else with a word

/** @type {Place[]} */
let [view, verdict] = [{}];
let [asked, verdictAt, playedAt] = ["", 0, performance.now()];

document.head.append(html("link", { rel: "stylesheet", href: "page/files/onlookers.css" }));
follow();

async function follow() {
  if (document.body.dataset.view === "onlookers" && frame.scene) {
    const state = JSON.stringify([frame.turn, frame.scene, frame.waiting, Math.floor(Date.now() / REFRESH_MS)]);
    if (state !== asked && !frame.scene.dark)
      view = await ask("onlookers").catch(() => ({ headline: say("This cannot be read just now.") }));
    asked = state;
    if (!frame.tumbling) draw(performance.now()); // or it could give the roll away
  }
  setTimeout(follow, TICK_MS);
}

/** @param {number} now */
function draw(now) {
  const { game, today, verdict: next } = view;
  // The end of a turn shows at once, and so does a step back: an undo, or another game.
  const due = !next || !verdict || next.ends || next.step <= verdict.step || now > verdictAt + VERDICT_MS;
  if (due && JSON.stringify(next) !== JSON.stringify(verdict)) [verdict, verdictAt] = [next, now];
  if (!today) playedAt = now;
  const playing = game && now < playedAt + RESULT_MS;
  const slides = [null, null, ...story().flatMap((paragraph) => paragraph.match(PAGE))];
  const page = slides[Math.floor((now - playedAt) / SLIDE_MS) % slides.length];
  const parts = playing ? { game, verdict } : { page, today: !page && today };
  const { dark, closed, mode } = frame.scene;
  const invitation = mode === "attract" && config.look?.invitations[languageCode()];
  const words = dark
    ? { headline: frame.waiting.headline, request: closed ? opening() : frame.caption }
    : { headline: invitation || view.headline, request: view.request };
  dealColours(byId("onlookers"), frame.palette);
  show(byId("onlookers"), { ...parts, ...words, dark });
}

/**
 * Shows a value in an element, which is hidden if there is none. A list repeats the template that `data-each` names.
 * An object's parts go to the elements with their `data-show`. Its numbers are also CSS variables, and its flags classes.
 * @param {HTMLElement} element @param {Place[string]} value
 */
function show(element, value) {
  element.hidden = !value || value.length === 0;
  if (element.hidden) return;
  if (typeof value !== "object" || value.text) return write(element, translate(value));
  if (Array.isArray(value)) {
    const { content } = /** @type {HTMLTemplateElement} */ (byId(`each-${element.dataset.each}`));
    while (element.children.length > value.length) element.lastElementChild?.remove();
    while (element.children.length < value.length) element.append(content.children[0].cloneNode(true));
    return all(":scope > *", element).forEach((child, at) => void show(child, value[at]));
  }
  if ("share" in value) write(element, (value.exact ? "" : "≈") + percent(value.share, { minimumFractionDigits: 1 }));
  for (const [key, part] of Object.entries(value)) {
    if (typeof part === "number") set(element, key === "seat" ? paint(part) : { [`--${key}`]: part });
    if (typeof part === "boolean") element.classList.toggle(key, part);
  }
  for (const slot of all("[data-show]", element))
    if (slot.parentElement?.closest("[data-show]") === element) show(slot, value[String(slot.dataset.show)]);
}
