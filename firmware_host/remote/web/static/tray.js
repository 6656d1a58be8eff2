// The tray under the board: what has just happened in words, and a large button for each thing to do.

import { frame } from "./connection.js";
import { byId, classes, fill, html, icon, keepingFocus, write } from "./dom.js";
import { offerButton } from "./evening.js";
import { decision, story } from "./narration.js";
import { isMyTurn, isResting, landingLabel, offered, offeredFor, take } from "./offers.js";
import { showRefusal } from "./refusal.js";
import { badge, nameOf, paint } from "./seats.js";
import { percent, textOf, translate } from "./words.js";

/** Why each kind of button is greyed out, when it is. @type {Record<string, string>} */
const GREYED = {
  small: "nothing_to_undo",
  back: "cannot_go_there",
  forward: "cannot_go_there",
  commit: "steps_to_use",
};

export function showTray() {
  const { board } = frame;
  write(byId("whose"), translate(frame.waiting.headline));
  write(byId("to-use"), toUse());
  write(byId("request"), frame.tumbling ? "" : request());
  write(byId("news"), frame.tumbling ? "" : sentences().filter(Boolean).join(" "));
  write(byId("selection"), selection());
  byId("tray").classList.toggle("mine", isMyTurn());
  const choices = [
    offered("undo").map((offer) =>
      button(offer, "small", textOf("undo"), icon("undo"), html("span", {}, textOf("undo"))),
    ),
    [frame.scene.over && between("new_game", "plain"), between("leave_setup", "plain")],
    wayOn(),
    offered("go_on").map((offer) => button(offer, "roll", null, textOf("go_on"))),
    offered("face").map((offer) => button(offer, "face", textOf("die_shows", offer), offer.face)),
    offered("roll").map((offer) => button(offer, "roll", null, icon("roll"), textOf("roll"))),
    offered("stop").map((offer) => button(offer, "stop", null, icon("stop"), textOf("stop"))),
    !frame.turn?.usual &&
      offered("move").map((offer) => button(offer, "move", landingLabel(offer), badge(offer.seat), offer.space)),
    board.left !== null && offered("select").length > 0 && splitControls(),
  ];
  keepingFocus(byId("choices"), () => fill(byId("choices"), choices));
}

/** A button for what is done between games. @param {string} line @param {string} style */
const between = (line, style) => offerButton(line, { class: `choice ${style}`, "aria-disabled": isResting() });

const wayOn = () => between("start", "roll") ?? between("play_again", "roll") ?? between("all_joined", "roll");

/** Which piece is selected, for a screen reader. */
export function selection() {
  const { selected, names, spaces } = frame.board;
  return selected ? textOf("selected_on", { name: nameOf(names, selected), space: spaces[selected - 1] }) : "";
}

function toUse() {
  const { left, die } = frame.board;
  if (!frame.turn || frame.tumbling || !die) return "";
  return `· ${left === null ? textOf("die", { face: die }) : textOf("steps_left", { count: left })}`;
}

/** What to do now. It comes first, as a small screen may have no room for all the rest. */
function request() {
  const { board, turn, waiting } = frame;
  if (turn?.hint) {
    const allMade = turn.hint.kind === "stop" && board.left === 0;
    return textOf("hint_is", { decision: allMade ? textOf("end_turn") : decision(board.names, turn.hint) });
  }
  if (turn?.usual && offered("stop", "accept").length) {
    const moves = turn.usual.map(
      (to, at) => to !== board.spaces[at] && `${nameOf(board.names, at + 1)} → ${to ?? textOf("out")}`,
    );
    return textOf("usual_is", { moves: moves.filter(Boolean).join(", ") });
  }
  if (frame.scene.mode === "setup" && frame.evening) return translate(frame.evening.cannotStart);
  // A phone with a button of its own need not be sent to the table.
  if (waiting.request && !wayOn()) return translate(waiting.request);
  if (offered("move").length) return textOf("tap_a_landing");
  return offered("select").length && !offered("reset").length ? textOf("tap_a_piece") : "";
}

/** The news. What the board shows too comes last, where it may need a scroll. */
function sentences() {
  const { board, turn } = frame;
  if (!turn) return [];
  const { names, spaces, threatened, die } = board;
  const doomed = spaces.flatMap((space, at) =>
    space !== null && threatened.includes(space) ? [nameOf(names, at + 1)] : [],
  );
  const chance = turn.chance && (turn.chance.exact ? "" : "≈\u00a0") + percent(turn.chance.share);
  return [
    !die && turn.last.did && story({ ...turn.last, winners: [] }),
    die && doomed.length > 0 && textOf("would_go_out", { names: doomed.join(", "), count: doomed.length }),
    chance && textOf("chance_of", { name: nameOf(names, board.turn ?? 0), share: chance }),
    translate(turn.lesson).replace(/[◀▶]/g, "$&\ufe0e"), // as text, which a phone would draw as an emoji
    turn.usual && offered("stop", "accept").length > 0 && textOf("or_another"),
    die && board.summary && `${translate(board.summary)}.`,
    board.outlook && `${translate(board.outlook)}.`,
  ];
}

/** Builds the controls for splitting a roll among pieces. Greyed ones stay, so that nothing shifts. */
function splitControls() {
  const { selected, spaces, names } = frame.board;
  const seat = selected ?? 0;
  const stepper = (/** @type {number} */ by) => {
    const offer = offeredFor(seat, "place").find(({ space }) => space === (spaces[seat - 1] ?? 0) + by);
    const label = textOf(by > 0 ? "steps_forward" : "steps_back", { name: nameOf(names, seat), count: 1 });
    return button(offer, by > 0 ? "forward" : "back", label, badge(seat), by > 0 ? "+1" : "−1");
  };
  return [
    !offered("undo").length && button(offered("reset")[0], "small", textOf("reset"), icon("undo")),
    stepper(-1),
    stepper(+1),
    button(offered("commit", "accept")[0], "commit", null, textOf(frame.turn?.usual ? "accept" : "end_turn")),
  ];
}

/** @param {Offer | undefined} offer @param {string} kind @param {string | null} label @param {Child[]} children */
function button(offer, kind, label, ...children) {
  const attributes = {
    class: classes({ choice: true, [kind]: true, spent: !offer }),
    "aria-label": label,
    "aria-disabled": !offer || isResting(),
    "data-key": kind === "move" || kind === "face" ? offer?.line : kind,
    onclick: (/** @type {MouseEvent} */ { detail }) => {
      if (!offer) showRefusal(textOf(GREYED[kind]));
      else if (offer.kind !== "undo" || detail < 2) take(offer); // it appears in the place of "reset"
    },
    ...(offer?.seat ? paint(offer.seat) : {}),
  };
  return html("button", attributes, children);
}
