// The tray under the board: what has just happened in words, and a large button for each thing to do.

import { frame } from "./connection.js";
import { byId, classes, fill, html, icon, keepingFocus, write } from "./dom.js";
import { decision, result, story } from "./narration.js";
import { isMyTurn, isResting, landingLabel, offered, offeredFor, take } from "./offers.js";
import { badge, nameOf, paint } from "./seats.js";
import { percent, textOf, translate } from "./words.js";

export function showTray() {
  const { board } = frame;
  write(byId("whose"), headline());
  write(byId("to-use"), toUse());
  write(byId("story"), frame.tumbling ? "" : sentences().filter(Boolean).join(" "));
  write(byId("selection"), selection());
  byId("tray").classList.toggle("mine", isMyTurn());
  const choices = [
    offered("undo").map((offer) => button(offer, "small", textOf("undo"), icon("undo"))),
    offered("face").map((offer) => button(offer, "face", textOf("die_shows", offer), offer.face)),
    offered("roll").map((offer) => button(offer, "roll", null, icon("roll"), textOf("roll"))),
    offered("stop").map((offer) => button(offer, "stop", null, icon("stop"), textOf("stop"))),
    offered("move").map((offer) => button(offer, "move", landingLabel(offer), badge(offer.seat), offer.space)),
    board.left !== null && offered("select").length > 0 && splitControls(),
  ];
  keepingFocus(byId("choices"), () => fill(byId("choices"), choices));
}

/** Which piece is selected, for a screen reader. */
export function selection() {
  const { selected, names, spaces } = frame.board;
  return selected ? textOf("selected_on", { name: nameOf(names, selected), space: spaces[selected - 1] }) : "";
}

function headline() {
  const { names, turn, winners } = frame.board;
  if (!frame.turn) return textOf(frame.scene.mode === "setup" ? "in_setup" : "in_menu");
  if (turn === null) return result(names, winners);
  return isMyTurn() ? textOf("your_turn") : textOf("turn_of", { name: nameOf(names, turn) });
}

function toUse() {
  const { left, die } = frame.board;
  if (!frame.turn || frame.tumbling || !die) return "";
  return `· ${left === null ? textOf("die", { face: die }) : textOf("steps_left", { count: left })}`;
}

function sentences() {
  const { board, turn } = frame;
  if (!turn) return [buttonToPress()];
  const { names, spaces, threatened, die } = board;
  const doomed = spaces.flatMap((space, at) =>
    space !== null && threatened.includes(space) ? [nameOf(names, at + 1)] : [],
  );
  const chance = turn.chance && (turn.chance.exact ? "" : "≈ ") + percent(turn.chance.share);
  return [
    !die && turn.last.did && story(names, { ...turn.last, winners: [] }),
    offered("move").length > 0 && textOf("tap_a_landing"),
    offered("face").length > 0 && textOf("say_the_die"),
    die && board.summary && `${translate(board.summary)}.`,
    board.outlook && `${translate(board.outlook)}.`,
    die && doomed.length > 0 && textOf("would_go_out", { names: doomed.join(", "), count: doomed.length }),
    offered("select").length > 0 && !offered("reset").length && !doomed.length && textOf("tap_a_piece"),
    turn.hint && textOf("hint_is", { decision: decision(names, board.turn ?? 0, turn.hint) }),
    chance && textOf("chance_of", { name: nameOf(names, board.turn ?? 0), share: chance }),
    buttonToPress(),
  ];
}

/** Tells a phone, which has no buttons, which of the table's buttons to press to go on. */
function buttonToPress() {
  const { phone, plays, scene, turn } = frame;
  if (!phone || plays) return "";
  if (turn) return scene.over && textOf("how_to_play_again");
  return scene.mode === "setup" ? textOf("how_to_start") : scene.mode === "menu" && textOf("how_to_go_back");
}

/** Builds the controls for splitting a roll among pieces. Disabled ones stay, so that nothing shifts. */
function splitControls() {
  const { selected, spaces, names } = frame.board;
  const seat = selected ?? 0;
  const stepper = (/** @type {number} */ by) => {
    const offer = offeredFor(seat, "place").find(({ space }) => space === (spaces[seat - 1] ?? 0) + by);
    const label = textOf(by > 0 ? "steps_forward" : "steps_back", { name: nameOf(names, seat), count: 1 });
    return button(offer, by > 0 ? "forward" : "back", label, badge(seat), by > 0 ? "+1" : "−1");
  };
  return [
    button(offered("reset")[0], "small", textOf("reset"), icon("undo")),
    stepper(-1),
    stepper(+1),
    button(offered("commit")[0], "commit", null, textOf("end_turn")),
  ];
}

/** @param {Offer | undefined} offer @param {string} kind @param {string | null} label @param {Child[]} children */
function button(offer, kind, label, ...children) {
  const attributes = {
    class: classes({ choice: true, [kind]: true, spent: !offer }),
    "aria-label": label,
    "aria-disabled": !offer || isResting(),
    "data-key": kind === "move" || kind === "face" ? offer?.line : kind,
    onclick: () => take(offer),
    ...(offer?.seat ? paint(offer.seat) : {}),
  };
  return html("button", attributes, children);
}
