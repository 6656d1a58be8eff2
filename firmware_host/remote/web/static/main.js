// Starts the page, and keeps it in step with the table, the language and the address bar.

import { releaseAll } from "./buttons.js";
import { config, connect, frame, offer, send } from "./connection.js";
import { byId, html, write } from "./dom.js";
import { openHelp } from "./help.js";
import { followKiosk, wireKiosk } from "./kiosk.js";
import { showLook } from "./look.js";
import { followPhone } from "./phone.js";
import { showRefusal } from "./refusal.js";
import { followView, showView, wireRouter } from "./router.js";
import { forgetTones } from "./sound.js";
import { followSpeech } from "./speech.js";
import { recall, remember, replaceAddress } from "./storage.js";
import { showControls, showTable } from "./table.js";
import { language, loadWords, say, translate } from "./words.js";

const languages = /** @type {HTMLSelectElement} */ (byId("language"));
let trouble = ""; // why there is no connection
let wasJoined = false;

/** @param {Partial<Frame>} news */
function onNews(news) {
  trouble = "";
  if (news.config) {
    languages.replaceChildren(...config.languages.map(([value, name]) => html("option", { value, lang: value }, name)));
    document.body.classList.toggle("kiosk", config.kiosk);
    showLook();
  }
  showConnection();
  showTable(news);
  followKiosk(news);
  followSpeech(news);
  followPhone();
  if (news.refusal) showRefusal(translate({ text: news.refusal[1], values: news.refusal[2] }));
  if (news.config || (config.kiosk && "staff" in news)) showView();
  else followView(news);
  if (news.config || news.language || "plays" in news) followLanguage();
}

/** @param {string} why */
function onLoss(why) {
  trouble = why;
  releaseAll();
  forgetTones();
  showConnection();
  showControls();
}

function showConnection() {
  const watching = frame.plays === false && !frame.phone;
  wasJoined = Boolean(frame.phone) || (wasJoined && watching);
  write(byId("notice"), notice(watching));
  byId("buttons").toggleAttribute("disabled", Boolean(trouble) || !frame.plays);
  document.body.dataset.link = trouble ? "lost" : frame.plays ? "playing" : frame.phone ? "joined" : "watching";
}

/** @param {boolean} watching */
function notice(watching) {
  if (watching && wasJoined) return say("This phone has been sent away. To join again, scan a new code.");
  if (trouble === "crowded") return say("Too many pages are open on this table. Trying again...");
  if (trouble) return say("The table is not answering. Trying again...");
  return watching ? say("You are watching. To play, choose Invite phones in the table's menu.") : "";
}

/** Show the language that the table gives this page, unless it is a phone or a watcher that has picked its own. */
async function followLanguage() {
  const own = !frame.plays && config.languages.find(([code]) => code === recall("language"));
  languages.value = own ? own[0] : frame.language;
  if (!(await loadWords(languages.value))) return;
  const { config: _, ...parts } = frame;
  byId("model-made").hidden = language() === "en";
  showLook();
  showConnection();
  showTable(parts);
  followPhone();
  showView();
}

function pickLanguage() {
  if (frame.plays) return send(`speak ${languages.value}`);
  remember("language", languages.value);
  followLanguage();
}

/** Take a token or a code out of the address bar, so that it is not passed on with a link. */
function takeSecret() {
  const [, view, verb, secret] = location.hash.match(/^#(?:(.*)&)?(token|join)=(.*)$/) ?? [];
  if (verb !== "token" && verb !== "join") return;
  replaceAddress(view ? `#${view}` : location.pathname);
  offer(verb, new URLSearchParams(`secret=${secret}`).get("secret") ?? "");
}

takeSecret();
addEventListener("hashchange", takeSecret);
languages.addEventListener("change", pickLanguage);
byId("open-help").addEventListener("click", () => frame.scene && openHelp());
wireRouter();
wireKiosk(followLanguage);
await loadWords("en");
connect(onNews, onLoss);
