"""A past game as JSON: its steps for the replay, and its review with both moves of each slip."""

from itertools import islice

from firmware_host import ai
from firmware_host.games import Decision, Move, Phase, Position, Stop, Throw
from firmware_host.records import Header, Record

from .board import last_step_json, names_at, phrase_json, position_json, statement_json
from .game_page import page_of
from .sources import Json


def replay_json(record: Record, most_steps: int) -> Json:
    steps = [
        position_json(link.position) | last_step_json(link, record.header) | {"index": link.length}
        for link in islice(record.rewind(), most_steps)
    ]
    return {
        "game": record.header.game.name,
        "steps": steps[::-1],
        "over": record.position.phase is Phase.OVER,
        "text": record.text(),
    }


def review_json(record: Record, most_steps: int) -> Json | None:
    if not ai.knows(record.header.game):
        return None
    review, header = ai.review(record), record.header
    links = {link.length: link for link in islice(record.rewind(), most_steps)}
    return {
        "chances": [[round(it, 4) for it in shares] for shares in review.chances[-most_steps:]],
        "costliest": [
            {
                "index": slip.index,
                "seat": slip.seat,
                "names": names_at(header, slip.index),
                "played": _choice_json(before, slip.played, header),
                "better": _choice_json(before, slip.better, header),
                "loss": slip.loss,
                "stake": phrase_json(page_of(record.header.game).stake(before.position)),
            }
            for slip in review.costliest
            if (before := links.get(slip.index - 1))
        ],
        "players": [
            {"seat": seat, "name": name, "luck": luck, "skill": review.skill_of[seat, name]}
            for (seat, name), luck in review.luck_of.items()
        ],
        "exact": review.exact,
    }


def _choice_json(before: Record, decision: Decision, header: Header) -> Json:
    """Describe a decision that could be made after `before`, with what would come of it."""
    if isinstance(decision, Throw):
        return statement_json(decision) | {"paths": [], "news": [], "winners": []}
    after = before.play(decision)
    return statement_json(decision) | {
        "paths": _paths(before.position, decision, after.position),
        "news": last_step_json(after, header)["news"],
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
