"""A past game as JSON: its steps for the replay, and its review with both moves of each slip."""

from itertools import islice

from firmware_host import ai
from firmware_host.games import Decision, Move, Phase, Position, Stop, Throw
from firmware_host.records import Record
from firmware_host.table import Player

from .board import last_step_json, names_at, phrase_json, statement_json, step_json
from .game_page import page_of
from .sources import Json


def replay_json(record: Record, most_steps: int) -> Json:
    seats = _players(record)
    steps = [step_json(link, seats) for link in islice(record.rewind(), most_steps)]
    return {
        "game": record.header.game.name,
        "names": names_at(record, seats),
        "steps": steps[::-1],
        "over": record.position.phase is Phase.OVER,
        "text": record.text(),
    }


def review_json(record: Record, most_steps: int) -> Json | None:
    if not ai.knows(record.header.game):
        return None
    review, seats = ai.review(record), _players(record)
    links = {link.length: link for link in islice(record.rewind(), most_steps)}
    return {
        "chances": [[round(it, 4) for it in shares] for shares in review.chances[-most_steps:]],
        "costliest": [
            {
                "index": slip.index,
                "seat": slip.seat,
                "played": _choice_json(before, slip.played, seats),
                "better": _choice_json(before, slip.better, seats),
                "loss": slip.loss,
                "stake": phrase_json(page_of(record.header.game).stake(before.position)),
            }
            for slip in review.costliest
            if (before := links.get(slip.index - 1))
        ],
        "luck": review.luck,
        "skill": review.skill,
        "exact": review.exact,
    }


def _players(record: Record) -> list[Player]:
    return [*map(Player, (*record.header.notes.levels, *[0] * record.header.players))]


def _choice_json(before: Record, decision: Decision, seats: list[Player]) -> Json:
    """Describe a decision that could be made after `before`, with what would come of it."""
    if isinstance(decision, Throw):
        return statement_json(decision) | {"paths": [], "news": [], "winners": []}
    after = before.play(decision)
    return statement_json(decision) | {
        "paths": _paths(before.position, decision, after.position),
        "news": last_step_json(after, seats)["news"],
        "winners": after.position.winners,
    }


def _paths(
    before: Position, decision: Move | Stop, after: Position
) -> list[tuple[int | None, ...]]:
    """List the pieces that a decision moves: each one's seat, its old space and its new one."""
    if isinstance(decision, Stop):
        ends = enumerate(zip(before.pieces, after.pieces, strict=True), 1)
        return [(seat, old, new) for seat, (old, new) in ends if old != new or seat == before.turn]
    spaces, last = page_of(before.game).spaces(before), before.game.spaces[-1]
    # `after` cannot tell, as it has no space for a piece that the move puts out.
    starts = ((seat, spaces[seat - 1] or 0, steps) for seat, steps in decision.steps)
    return [(seat, start, min(start + steps, last)) for seat, start, steps in starts]
