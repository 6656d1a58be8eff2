// A phone runs the evening: it shows the table's own setup form, and what it is offered (see evening.py).

import { frame, send } from "./connection.js";
import { byId, fill, html, icon, keepingFocus } from "./dom.js";
import { isResting, take } from "./offers.js";
import { nameOf, player } from "./seats.js";
import { div, pill, select } from "./widgets.js";
import { say, translate } from "./words.js";

/**
 * A button for one of the evening's offers, or nothing if this phone does not have that offer.
 * @param {string} line @param {Child} label @param {Attributes} [attributes]
 */
export function offerButton(line, label, attributes) {
  if (!frame.evening?.offers.includes(line) || document.body.dataset.link === "lost") return null;
  return pill(label, { onclick: () => take({ line }, frame.evening?.id), "data-key": line, ...attributes });
}

export function showEvening() {
  fill(byId("score"), frame.evening?.scores.map(score));
  const [form, fields] = [byId("setup"), frame.evening?.fields ?? []];
  form.hidden = !fields.length;
  form.toggleAttribute("disabled", document.body.dataset.link === "lost");
  const names = html("a", { class: "pill", href: "#people" }, say("Names"));
  const add = offerButton("add_player", say("Add a player"), { "aria-disabled": isResting() });
  const rows = [...fields.map(row), div("spread", add, names)];
  // A row that is replaced would close its open list, so only those that differ are.
  keepingFocus(form, () => {
    if (rows.length !== form.children.length) return form.replaceChildren(...rows);
    for (const [at, old] of [...form.children].entries()) if (!old.isEqualNode(rows[at])) old.replaceWith(rows[at]);
  });
}

/** @param {Evening["scores"][number]} score */
function score([heading, wins]) {
  const lines = wins.map((count, at) => html("li", {}, player(frame.board.names, at + 1), html("b", {}, count)));
  return [html("h2", {}, translate(heading)), html("ol", {}, lines)];
}

/** @param {SetupField} field @param {number} at */
function row({ label, seat, options, chosen }, at) {
  const choices = options.map(([line, words]) => [line, translate(words)]);
  const list = select(choices, chosen, { "aria-label": translate(label), "data-key": `field ${at}` });
  list.addEventListener("change", () => {
    send(`act ${frame.evening?.id} ${list.value}`);
    list.value = chosen; // until the table agrees
  });
  if (!seat) return html("label", {}, html("span", {}, translate(label)), list);
  const name = nameOf(frame.board.names, seat);
  const labels = { earlier: say("Move {name} up", { name }), remove: say("Remove {name}", { name }) };
  const tools = Object.entries(labels).map(([verb, label]) =>
    offerButton(`${verb} ${seat}`, icon(verb), {
      class: `tool ${verb}`,
      "aria-label": label,
      "aria-disabled": isResting(),
    }),
  );
  return div("setup-seat", player(frame.board.names, seat), list, tools);
}
