// The buzzer. Its changes of pitch come stamped by the table's clock, so a tune keeps its rhythm.

import { all, byId, lastOf, set } from "./dom.js";
import { recall, remember } from "./storage.js";

const LEAD = 0.08; // seconds in hand for the next change to arrive
const STALE = 1;
const LONGEST_TONE = 1; // should the link drop in the middle of one
const LOUDEST = 0.07;
const LOWER = 1 / 4; // two octaves: a piezo's pitches are shrill on a loudspeaker
const CHIME = [660, 880];
const NOTE = 0.14; // seconds

/** @type {AudioContext | null} */
let audio = null;
let offset = -Infinity; // from the table's clock to the speaker's
/** @type {number | null} */
let heardUpTo = null;
/** @type {OscillatorNode | null} */
let ringing = null;

const muted = () => recall("sound") === "off";

export function wireSound() {
  const button = byId("sound");
  const show = () => {
    set(button, { "aria-pressed": !muted() });
    set(all("use", button)[0], { href: muted() ? "#mute-icon" : "#sound-icon" });
  };
  button.addEventListener("click", () => {
    remember("sound", muted() ? "on" : "off");
    show();
  });
  show();
  // A browser stays silent until somebody has touched the page.
  for (const gesture of ["pointerdown", "pointerup", "keydown"]) {
    addEventListener(gesture, () => {
      audio ??= new AudioContext();
      audio.resume();
    });
  }
}

/** What sounded before the page was linked is not played. */
export function forgetTones() {
  heardUpTo = null;
}

/** @param {number[][]} tones @param {number} volume */
export function playTones(tones, volume) {
  const [latest] = lastOf(tones);
  const fresh = tones.filter(([at]) => at > (heardUpTo ?? latest) && at > latest - STALE);
  heardUpTo = latest;
  if (audio?.state !== "running" || muted()) return;
  for (const [at, hertz] of fresh) {
    const ahead = at + offset - audio.currentTime;
    if (ahead < 0 || ahead > STALE) offset = audio.currentTime + LEAD - at;
    ringing?.stop(at + offset);
    ringing = hertz ? ring(audio, hertz * LOWER, at + offset, volume) : null;
  }
}

/** Two rising notes, for the phone whose turn it is. */
export function chime() {
  if (audio?.state !== "running" || muted()) return;
  for (const [at, hertz] of CHIME.entries()) {
    ring(audio, hertz, audio.currentTime + at * NOTE, 1).stop(audio.currentTime + (at + 1) * NOTE);
  }
}

/** @param {AudioContext} audio @param {number} frequency @param {number} when @param {number} volume */
function ring(audio, frequency, when, volume) {
  const tone = new OscillatorNode(audio, { type: "square", frequency });
  const soften = new BiquadFilterNode(audio, { frequency: 2 * frequency });
  tone
    .connect(soften)
    .connect(new GainNode(audio, { gain: LOUDEST * volume }))
    .connect(audio.destination);
  tone.start(when);
  tone.stop(when + LONGEST_TONE);
  return tone;
}
