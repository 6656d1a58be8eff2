// Play on the board itself: the legal landings light up, and a piece is tapped or dragged to one.

import { tap } from "./buttons.js";
import { frame, gameNamed } from "./connection.js";
import { classes, keepingFocus, set, svg } from "./dom.js";
import { ignoreNextTap, isResting, landingLabel, offered, offeredFor, take } from "./offers.js";
import { placement } from "./pieces.js";
import { paint } from "./seats.js";
import { cell, point } from "./spiral.js";

const NEAR = 30; // millimetres: a finger is wider than a cell
const DRAG_PIXELS = 8;

export class Landings {
  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.board = board;
    /** @type {Map<Element, Offer>} */
    this.shown = new Map();
    /** @type {{ piece: SVGElement, seat: number, from: PointerEvent, moved: boolean } | null} */
    this.drag = null;
    this.dragged = false; // if so, the click event that follows is ignored
    set(board.root, {
      onpointerdown: this.#grab.bind(this),
      onpointermove: this.#pull.bind(this),
      onpointerup: this.#drop.bind(this),
      onpointercancel: this.#putBack.bind(this),
      onclick: this.#click.bind(this),
    });
  }

  show() {
    const places = offeredFor(frame.board.selected, "place");
    const moves = offered("move");
    this.shown = new Map();
    keepingFocus(this.board.root, () => {
      this.board.under.replaceChildren(...places.map((offer) => this.#outline(offer)));
      this.board.over.replaceChildren(...moves.flatMap((offer) => this.#marker(offer, moves)));
    });
    this.board.root.classList.toggle("draggable", offered("move", "place").length > 0);
    this.board.root.classList.toggle("hub-acts", startsGame() || offered("roll", "commit", "go_on").length > 0);
  }

  /** Builds the outline of a cell, to which a tap takes the selected piece. @param {Offer} offer */
  #outline(offer) {
    return this.#button(offer, {}, svg("path", { d: cell(spotOf(offer), 2.5) }));
  }

  /** Builds the marker at which one tap plays a move. @param {Offer} offer @param {Offer[]} moves */
  #marker(offer, moves) {
    const crowd = moves.filter(({ space }) => space === offer.space);
    const { "--size": _, ...place } = placement(spotOf(offer), crowd.indexOf(offer), crowd.length, 36);
    const owner = svg("g", { class: "owner" }, svg("circle", { r: 9 }), svg("text", {}, offer.seat));
    // The badge lies beside the button, as the two numbers would read as one in it.
    const badge = svg("g", { class: "landing-owner", "aria-hidden": true, ...paint(offer.seat), ...place }, owner);
    return [this.#button(offer, place, svg("circle", { r: 18 }), svg("text", {}, offer.space)), badge];
  }

  /** @param {Offer} offer @param {Attributes} attributes @param {Child[]} children */
  #button(offer, attributes, ...children) {
    const element = svg(
      "g",
      {
        class: classes({ landing: true, [offer.kind]: true, threatened: frame.board.threatened.includes(offer.space) }),
        "data-usual": frame.turn?.usual?.[offer.seat - 1] === offer.space,
        role: "button",
        tabindex: 0,
        "aria-label": landingLabel(offer),
        "aria-disabled": isResting(),
        "data-key": offer.line,
        onkeydown: (/** @type {KeyboardEvent} */ { key, repeat }) =>
          [" ", "Enter"].includes(key) && !repeat && take(offer),
        ...paint(offer.seat),
        ...attributes,
      },
      children,
    );
    this.shown.set(element, offer);
    return element;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (this.dragged && event.detail) return;
    const target = /** @type {Element} */ (event.target);
    const piece = target.closest(".piece[data-seat]");
    const landing = this.shown.get(target.closest(".landing") ?? target);
    if (target.closest("button")) return;
    if (target.closest(".hub")) return startsGame() ? start() : take(offered("roll", "commit", "go_on")[0]);
    take(
      (piece && tapOn(Number(piece.getAttribute("data-seat")))) ??
        landing ??
        this.#nearest(event, [...this.shown.values()], NEAR),
    );
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    const piece = /** @type {Element} */ (event.target).closest(".piece");
    const seat = Number(piece?.getAttribute("data-seat"));
    const movable = piece instanceof SVGElement && event.isPrimary && offeredFor(seat, "move", "place").length > 0;
    this.drag = movable ? { piece, seat, from: event, moved: false } : null;
    this.dragged = false;
  }

  /** Follows a drag, snapping the piece to the nearest landing. @param {PointerEvent} event */
  #pull(event) {
    const { drag } = this;
    if (!drag || !event.isPrimary) return;
    if (!drag.moved) {
      if (Math.hypot(event.x - drag.from.x, event.y - drag.from.y) < DRAG_PIXELS) return;
      drag.moved = true;
      this.board.root.setPointerCapture(event.pointerId);
      take(offeredFor(drag.seat, "select")[0]);
    }
    const landing = this.#nearest(event, offeredFor(drag.seat, "place"), 1.5 * NEAR);
    if (landing) set(drag.piece, placement(spotOf(landing), 0, 1));
  }

  /** @param {PointerEvent} event */
  #drop(event) {
    const { drag } = this;
    this.dragged = Boolean(drag?.moved);
    const landing = drag?.moved && this.#nearest(event, offeredFor(drag.seat, "move", "place"), 1.5 * NEAR);
    if (!landing) return this.#putBack();
    this.drag = null;
    take(landing);
  }

  #putBack() {
    if (this.drag?.moved) this.board.show(frame.board);
    this.drag = null;
  }

  /** @param {MouseEvent} event @param {Offer[]} landings @param {number} within millimetres */
  #nearest(event, landings, within) {
    const [x, y] = this.board.camera.pointOf(event);
    /** @param {Offer} offer */
    const distance = (offer) => Math.hypot(point(spotOf(offer))[0] - x, point(spotOf(offer))[1] - y);
    return landings.filter((offer) => distance(offer) < within).sort((a, b) => distance(a) - distance(b))[0];
  }
}

/** What a tap on a piece means: the lit space that it stands on, or else to select it. @param {number} seat */
function tapOn(seat) {
  const { selected, spaces } = frame.board;
  const elsewhere = spaces[seat - 1] !== spaces[(selected ?? 0) - 1];
  const lit = offeredFor(selected, "place").find(({ space }) => elsewhere && space === spaces[seat - 1]);
  return lit ?? offeredFor(seat, "select")[0];
}

/** Whether a tap on the hub starts the game. In setup, people reach for the die there. */
const startsGame = () => frame.plays && frame.scene.mode === "setup" && !isResting();

function start() {
  tap("roll");
  ignoreNextTap();
}

/** @param {Offer} offer */
const spotOf = ({ space }) => space + gameNamed(frame.board.game).shift;
