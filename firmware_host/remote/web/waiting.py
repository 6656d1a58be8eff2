"""What the game is waiting for, in the words of one page."""

from typing import NamedTuple

from firmware_host.table import Actor, Match, Phrase, Table, evening, phones, say, scenes
from firmware_host.table.commands import policy
from firmware_host.table.commands.moves import Decide
from firmware_host.table.play.computer import awaits_real_die, is_held

from .board import name_phrases, names_json
from .offers import in_play


class Waiting(NamedTuple):
    headline: Phrase
    request: Phrase | None = None  # what has to be done, unless the page's buttons say it all
    mine: bool = False  # it is the turn of this page's own seat


def waiting_for(table: Table, actor: Actor) -> Waiting:
    if table.closed_for_the_night:
        return Waiting(say("Closed"))
    if (match := in_play(table)) is None:
        return _outside_the_game(table)
    names = name_phrases(names_json([seat.name for seat in match.seats], match.plan.seats))
    winners = match.position.winners
    if match.over:
        result = say("Draw") if winners[1:] else say("{name} won", name=names[winners[0] - 1])
        if len(champions := evening.series_winners(match)) == 1:
            result = say("{name} wins the series!", name=names[champions[0] - 1])
        again = say("Press ROLL on the table to play again.")
        return Waiting(result, say("Closing time") if table.closed else again)
    name = names[match.position.turn - 1]
    mine = actor.seat(table) == match.position.turn and not match.computer_to_act
    headline = say("Your turn") if mine else say("{name} to play", name=name)
    return Waiting(headline, _request(table, match, actor, name), mine)


def _outside_the_game(table: Table) -> Waiting:
    scene = table.scene
    if isinstance(scene, scenes.Attract):
        return Waiting(say("No game is on"), say("Press any button on the table."))
    if isinstance(scene, scenes.GameSetup):
        return Waiting(say("A game is being set up"), say("Press ROLL on the table to start."))
    if isinstance(scene, scenes.CodeScreen) and scene.purpose is scenes.Purpose.JOIN:
        return Waiting(say("Phones are joining"), say("Once all have, press STOP on the table."))
    left_by_stop = scenes.Submenu | scenes.CodeScreen | scenes.PlainDice | scenes.AllPositions
    if isinstance(scene, left_by_stop) and not scenes.in_service(scene):
        return Waiting(say("The table is in a menu"), say("Press STOP on the table to go back."))
    return Waiting(say("The table is in a menu"), say("Look at the table's screen."))


def _request(table: Table, match: Match, actor: Actor, name: Phrase) -> Phrase | None:
    acts, draft = not policy.refusal(table, actor, Decide), match.draft
    if is_held(table, match):
        return say("Check the board, and go on.") if acts else say("Press NEXT on the table.")
    if match.computer_to_act:
        if not awaits_real_die(match):
            return None
        if acts:
            return say("Roll the die for {name}, and tap its number.", name=name)
        return say("Somebody has to roll the die for {name}.", name=name)
    if not acts:
        has_phone = match.position.turn in phones.holders(table, match.seats)
        return None if has_phone else say("This seat has no phone, and plays at the table.")
    if draft.hint_wanted and not (draft.odds and draft.odds.best):
        return say("No hint") if draft.odds else say("Thinking…")
    return say("Roll your die, and tap its number.") if awaits_real_die(match) else None
