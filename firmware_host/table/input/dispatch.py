"""Dispatch a gesture to the active scene, unless the staff code, sleep or lock-out takes it."""

from firmware_host.common.structs import replace
from firmware_host.table import dialogs, idleness
from firmware_host.table import scenes as s
from firmware_host.table.cues import CueKind
from firmware_host.table.menus import (
    correction,
    forms,
    key_mapping,
    main_menu,
    naming,
    owner_menu,
    people_menu,
    plain_dice,
    self_test,
    service,
    setup,
)
from firmware_host.table.menus.forms import Form
from firmware_host.table.phrases import Phrase, RefusedError, say
from firmware_host.table.play import game_buttons
from firmware_host.table.state import Idle, Moment, Table

from . import double_taps
from .buttons import Button, Gesture, Touch

Handled = tuple[Table, Phrase | None]

CLOSED = say("Asleep until opening time or WAKE")


def form_of(table: Table) -> Form | None:
    """The form in front, if the scene is one."""
    match table.scene, table.match:
        case s.GameSetup() as choosing, _:
            return setup.form(table, choosing)
        case s.Menu() as menu, _:
            return main_menu.form(table, menu)
        case s.Seating() as seating, game if game:
            return main_menu.seating_form(table, seating, game)
        case s.Correcting() as correcting, game if game:
            return correction.form(table, correcting, game)
        case s.Naming() as names, _:
            return naming.form(table, names)
        case s.PausedGames() | s.PeopleList() | s.PersonMenu() | s.Removing() as listing, _:
            return people_menu.form(table, listing)
        case s.OwnerMenu() as owners, _:
            return owner_menu.form(table, owners)
        case s.Service() as service_menu, _:
            return service.form(table, service_menu)
        case s.GamesOnOffer() as offering, _:
            return service.games_on_offer_form(table, offering)
        case s.Counts() as counts, _:
            return service.counts_form(table, counts)
        case s.FaultList() as faults, _:
            return service.faults_form(table, faults)
    return None


def handle(table: Table, gesture: Gesture, moment: Moment) -> Handled:
    """The table after a gesture, and the reason if it was refused."""
    now = moment.now
    table = service.follow_code(table, gesture)
    if gesture.button is Button.STAFF or service.code_complete(table):
        table = idleness.note_activity(table, now).cued(CueKind.CLICK, now)
        turned_off = gesture.touch is Touch.TURN_OFF
        return (service.closed if turned_off else service.opened)(table, moment), None
    if table.asleep and table.closed:
        return table, CLOSED
    if table.asleep or (gesture.by_hand and table.idle in (Idle.BLANK, Idle.WARNED)):
        return double_taps.guard(_ignoring_hold(woken(table, now), gesture), gesture, now), None
    table = idleness.note_activity(table, now)
    if double_taps.is_slip(table, gesture, now):
        return _ignoring_hold(table, gesture), None
    try:
        after = _dispatch(dialogs.passed_by(table, gesture, now), gesture, moment)
    except RefusedError as refusal:
        table = _ignoring_hold(table, gesture)
        if gesture.touch is Touch.REPEAT:  # the tap did something, and the hold can do no more
            return table, None
        table = double_taps.guard(table, gesture, now)
        return table.cued(CueKind.REFUSED, now, refusal.reason), refusal.reason
    if after is table:
        return table, None
    if double_taps.changes_meaning(table, after, gesture):
        after = double_taps.guard(_ignoring_hold(after, gesture), gesture, now)
    else:
        after = replace(after, ignored_tap=None)
    return after.cued(CueKind.CLICK, now) if after.cue is table.cue else after, None


def woken(table: Table, now: float) -> Table:
    table = replace(idleness.note_activity(table, now), asleep=False)
    return table.showing(table.scene, now).cued(CueKind.QUIET, now)


def _ignoring_hold(table: Table, gesture: Gesture) -> Table:
    return replace(table, gestures=table.gestures.ignoring(gesture.button))


def _dispatch(table: Table, gesture: Gesture, moment: Moment) -> Table:
    scene, now = table.scene, moment.now
    if isinstance(scene, s.Attract):
        return setup.opened(table, now)
    if gesture.holds(Button.UNDO) and not isinstance(scene, s.Overlay):
        if not table.config.kiosk:
            return table.showing(s.Menu(scene, gesture.by_hand), now)
        if table.closed:
            raise RefusedError(say("Closing time: no new games"))
        return setup.opened(table, now)  # a visitor gets no menu, only the chance to start afresh
    if form := form_of(table):
        return forms.press(table, form, gesture, moment)
    if isinstance(scene, s.Spelling):
        return naming.spell(table, scene, gesture, moment)
    if isinstance(scene, s.PlainDice):
        return plain_dice.press(table, scene, gesture, moment)
    if isinstance(scene, s.SelfTest):
        return self_test.press(table, scene, gesture, now)
    if isinstance(scene, s.Dialog):
        return dialogs.press(table, scene, gesture, moment)
    if isinstance(scene, s.KeyMapping):
        return key_mapping.press(table, scene, gesture, now)
    if isinstance(scene, s.AllPositions | s.CodeScreen):
        return table.back(now)
    assert table.match is not None, "only play is left"
    return game_buttons.press(table, table.match, gesture, moment)
