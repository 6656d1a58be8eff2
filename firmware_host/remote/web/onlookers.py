"""The view for onlookers as JSON, whose keys are the `data-show` of its markup in index.html."""

from firmware_host import ai
from firmware_host.ai.game_review import MIN_LOSS, recent_advice, weigh
from firmware_host.games import Decision, Move, Phase, Roll, Step, Stop, Throw
from firmware_host.records import Record
from firmware_host.table import Actor, Match, Phrase, Role, say, say_plural

from .board import name_phrases, names_at, phrase_json
from .game_page import Risk, page_of
from .sources import Json, Sources
from .today import today_json
from .waiting import waiting_for


def onlookers_json(sources: Sources) -> object:
    table = sources.host.table
    view: Json = waiting_for(table, Actor(Role.WATCHER))._asdict()
    if match := table.match if table.mode == "play" else None:
        names = name_phrases(names_at(match.exported().header, match.record.length + 1))
        view["game"] = _game(match, names, early=sources.config.onlookers.advice == "before")
        verdicts = (_verdict(link, names) for link in match.record.rewind())
        view["verdict"] = next(filter(None, verdicts), None)
    if not match or match.over:
        view["today"] = today_json(table, sources.journal)
    return phrase_json(view)


def _game(match: Match, names: list[Phrase], early: bool) -> Json:
    """Describe the seats, and the choice to be made. It is weighed only if `early`."""
    record, position, page = match.record, match.position, page_of(match.game)
    # The chances in mid-turn are those of the best choice, so they would give it away.
    known = position if early or match.over else match.turn_so_far()[0].position
    advice = recent_advice(known) if ai.knows(match.game) else None
    # In quick play one press both moves and rolls or stops, so the choice is made as the die waits.
    move = match.controls.usual_move(match) if position.die else None
    if move and position.move(move).phase is Phase.DECIDE:
        record = record.play(move)
    spaces, track = page.spaces(record.position), page.open_spaces(position)
    risk = Risk([]) if match.over else page.risk(record.position)
    faces = range(1, match.game.sides + 1)
    lanes = [
        {"seat": at + 1, "name": names[at], "out": home is None, "atRisk": at + 1 in risk.seats}
        | {"home": home, "space": (spaces[at] or 0) + match.draft.split[at]}
        | {"chance": advice and {"share": advice.chances[at], "exact": advice.exact}}
        for at, home in enumerate(position.pieces)
    ]
    return {
        "seats": lanes,
        "aim": page.aim,
        "track": {"lanes": lanes, "low": track[0], "high": track[-1], "race": bool(page.finish)},
        "faces": [{"face": it, "bad": it in risk.faces, "up": it == position.die} for it in faces],
        "reasons": risk.reasons,
        "options": early and _options(record),
        "withheld": not early and position.phase in (Phase.MOVE, Phase.DECIDE),
        "over": match.over,
    }


def _verdict(link: Record, names: list[Phrase]) -> Json | None:
    """Judge a record's last statement, if it chose between rolling and stopping or ended a turn."""
    before, last, ends = link.previous, link.last, link.position.phase in (Phase.ROLL, Phase.OVER)
    if not (before and isinstance(last, Roll | Move | Stop)):
        return None
    if not ends and before.position.phase is not Phase.DECIDE:
        return None
    position, gain = before.position, page_of(link.header.game).gain(before.position)
    options = _options(before, Throw() if isinstance(last, Roll) else last)
    good = any(it["played"] and it["good"] for it in options)
    bust = isinstance(last, Roll) and last.face == position.game.bust
    spaces = enumerate(zip(position.pieces, link.position.pieces, strict=True), 1)
    out = [{"seat": seat} for seat, (old, new) in spaces if old is not None and new is None]
    outcome = None
    if bust and gain > 0:
        outcome = say_plural("Bust: {count} space lost", "Bust: {count} spaces lost", gain)
    elif isinstance(last, Roll):
        outcome = say("That is a bust.") if bust else say("Rolled {face}: no bust", face=last.face)
    elif last == Stop() and gain > 0:
        outcome = say_plural("{count} space is safe", "{count} spaces are safe", gain)
    player = {"seat": position.turn, "name": names[position.turn - 1], "step": link.length}
    flags = {"ends": ends, "good": good, "poor": bool(options) and not good, "bust": bust}
    return player | flags | {"options": options, "outcome": outcome, "out": out}


def _options(record: Record, played: Decision | None = None) -> list[Json]:
    chances = weigh(record, played)
    labels = {Throw: say("Roll"), Stop: say("Stop"), Move: say("Move")}
    return [
        {
            "label": labels[type(it)],
            "steps": [*map(_step, it.steps)] if isinstance(it, Move) else [],
            "meaning": say("to win"),
            "chance": {"share": share, "exact": recent_advice(record.position).exact},
            "best": share == max(chances.values()),
            "good": share > max(chances.values()) - MIN_LOSS,  # as in a review
            "played": it == played,
        }
        for it, share in chances.items()
    ]


def _step(step: Step) -> Json:
    return {"seat": step.seat, "by": f"▸{step.spaces}" if step.spaces > 0 else f"◂{-step.spaces}"}
