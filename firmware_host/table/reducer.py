"""The reducer: `step(table, event, moment)` gives the next table.

Nothing here waits, reads a clock or touches a device. The caller sends a `Tick` once `deadline`
has come, has `ai_requests_of` answered, and shows and saves whatever table it gets back.
"""

from collections.abc import Iterable

from firmware_host.common.structs import replace

from . import codes, dialogs, idleness, people, phones
from .cues import Cue, CueKind
from .events import (
    Ask,
    AskForCode,
    Command,
    Decide,
    Edge,
    Event,
    FillSeat,
    GiveCode,
    Hours,
    Join,
    Key,
    New,
    OwnerIn,
    PageEvent,
    PauseEvent,
    PeopleEvent,
    Press,
    Reset,
    SetLanguage,
    Sleep,
    StartSelfTest,
    TakeSeat,
    Tick,
    Wake,
)
from .input import dispatch
from .input.buttons import DIRECTIONS, HOLD_BUTTONS, Button, Gesture, Source, Touch
from .input.dispatch import Handled
from .input.gestures import PRESS_QUIET, RELEASE_QUIET, GestureDetector
from .menus import key_mapping, self_test, service, setup
from .phrases import RefusedError, say, verbatim
from .play import computer, drafts, pausing, turns
from .play.ai_requests import AiResult
from .play.match import Match
from .scenes import KeyMapping, Playing, SelfTest
from .settings import Plan, Settings
from .state import Moment, Table
from .table_config import TableConfig


def start(
    table_config: TableConfig,
    settings: Settings,
    moment: Moment,
    match: Match | None = None,
    held: Iterable[Button] = (),
) -> Table:
    """The table at power-on: on the game it is given, or else waiting for one."""
    now = moment.now
    table = Table(
        table_config,
        settings,
        Playing(),
        GestureDetector.start(held, now),
        Cue(CueKind.QUIET, now),
        now,
    )
    if match:
        return replace(table, match=replace(match, resumed=True), matches_begun=match.key)
    return idleness.start_attract(table, moment) if table_config.kiosk else setup.opened(table, now)


def deadline(table: Table) -> float:
    """When the table next acts by itself; infinity if only an event can move it."""
    return min(
        table.gestures.due,
        computer.due(table),
        idleness.due(table),
        idleness.next_demo_due(table),
        key_mapping.due(table),
        codes.due(table),
    )


def step(table: Table, event: Event, moment: Moment) -> Handled:
    """The next table, and the reason if the event was refused."""
    after, refusal = _step(table, event, moment)
    return after if isinstance(event, TakeSeat) else phones.following(table, after), refusal


def _step(table: Table, event: Event, moment: Moment) -> Handled:
    if isinstance(event, PeopleEvent | PauseEvent | PageEvent):
        return _arrange(table, event, moment.now)
    match event:
        case Press():
            return _press(table, event, moment)
        case Decide():
            return _decide(table, event, moment)
        case Edge():
            return _edge(table, event, moment), None
        case Key():
            return _key(table, event, moment), None
        case Tick():
            return _tick(table, moment), None
        case GiveCode():
            return codes.given(table, event.answer), None
        case Ask():
            return dialogs.asked(table, event.question, moment), None
        case OwnerIn():
            return codes.owner_in(table, event, moment.now), None
        case AiResult():
            return computer.answered(table, event), None
        case _:
            return _command(table, event, moment), None


def _press(table: Table, press: Press, moment: Moment) -> Handled:
    button, source = press.button, press.source
    if press.source.wired:
        table = replace(table, gestures=table.gestures.counting(button, press.source))
    touch = Touch.HOLD if press.held and button in HOLD_BUTTONS else Touch.TAP
    after, refusal = dispatch.handle(table, Gesture(button, touch, source), moment)
    acted = not refusal and not table.asleep and type(after.scene) is type(table.scene)
    if press.held and button in DIRECTIONS and acted:
        return dispatch.handle(after, Gesture(button, Touch.REPEAT, source), moment)
    return after, refusal


def _decide(table: Table, event: Decide, moment: Moment) -> Handled:
    """It wakes the table. One that is refused changes nothing, as only its sender need know."""
    if table.asleep and table.closed:
        return table, dispatch.CLOSED
    try:
        awake = replace(dispatch.woken(table, moment.now), code_so_far=None)
        return turns.decide(awake, event, moment), None
    except RefusedError as refusal:
        return table, refusal.reason


def _arrange(table: Table, event: PeopleEvent | PauseEvent | PageEvent, now: float) -> Handled:
    """As with a decision, it wakes the table, and one that is refused changes nothing."""
    if table.asleep and table.closed:
        return table, dispatch.CLOSED
    try:
        awake = dispatch.woken(table, now)
        if (
            isinstance(event, FillSeat | TakeSeat)
            and table.match
            and people.alters_result(table.match, event)
        ):
            awake = setup.opened_for_rematch(awake, table.match, now)
        if isinstance(event, PauseEvent):
            return pausing.apply(awake, event, now), None
        if isinstance(event, PageEvent):
            return _from_a_page(awake, event, now), None
        return people.apply(awake, event), None
    except RefusedError as refusal:
        return table, refusal.reason


def _from_a_page(table: Table, event: PageEvent, now: float) -> Table:
    match event:
        case AskForCode(purpose):
            return codes.opened(table, purpose, now)
        case Join():
            return phones.join(table, event, now)
        case TakeSeat():
            return phones.take_seat(table, event)
        case _:
            return drafts.apply(table, event, now)


def _edge(table: Table, edge: Edge, moment: Moment) -> Table:
    table = _dispatch_gestures(table, edge.at, moment)
    quiet = table.config.debounce_seconds if edge.source.wired else RELEASE_QUIET
    if edge.source is Source.PIN and (scene := self_test.checking_buttons(table)):
        table = self_test.measure_bounce(table, scene, edge)
        quiet = max(quiet, self_test.LONGEST_BOUNCE)  # or a bad switch would skip its own result
    return replace(table, gestures=table.gestures.edge(edge, quiet))


def _key(table: Table, key: Key, moment: Moment) -> Table:
    switch, now = f"{key.device} {key.name}", moment.now
    for contact in table.gestures.contacts:
        if contact.switch == switch and contact.closed and not key.down:
            at = max(key.at, contact.changed_at + PRESS_QUIET)  # a device sends no noise
            return _edge(table, Edge(contact.button, False, at, Source.USB, switch), moment)
    if isinstance(table.scene, KeyMapping):
        return key_mapping.take(idleness.note_activity(table, now), table.scene, key, now)
    if key_mapping.is_new(table, key) and not (table.asleep and table.closed):
        return key_mapping.opened(dispatch.woken(table, now), now)
    if key.down and (button := key_mapping.keys_of(table, key.device).get(key.name)):
        return _edge(table, Edge(button, True, key.at, Source.USB, switch), moment)
    return table


def _dispatch_gestures(table: Table, until: float, moment: Moment) -> Table:
    """Act on every gesture that the contacts have completed by `until`."""
    while table.gestures.due <= until:
        gestures, gesture = table.gestures.advance()
        newly_stuck = [button for button in gestures.stuck if button not in table.gestures.stuck]
        table = replace(table, gestures=gestures)
        if gesture:
            table, _ = dispatch.handle(table, gesture, moment)
        for button in newly_stuck:
            report = say("{button} is stuck", button=verbatim(button.name))
            table = table.cued(CueKind.REFUSED, moment.now, report)
    return table


def _tick(table: Table, moment: Moment) -> Table:
    now = moment.now
    table = _dispatch_gestures(table, now, moment)
    if (match := table.running) and computer.due(table) <= now:
        table = computer.act(table, match, moment)
        table = replace(table, cue=replace(table.cue, by_computer=True))
        if not table.config.kiosk:  # which waits for a visitor, whatever the computer does
            table = idleness.note_activity(table, now)
    if key_mapping.due(table) <= now:
        table = key_mapping.timed_out(table, now)
    if codes.due(table) <= now:
        table = codes.expired(table, now)
    if idleness.next_demo_due(table) <= now:
        table = idleness.next_demo(table, moment)
    while idleness.due(table) <= now:
        table = idleness.timed_out(table, moment)
    return table


def _command(table: Table, command: Command, moment: Moment) -> Table:
    now, kiosk = moment.now, table.config.kiosk is not None
    match command:
        case New(game, players):
            table = _command(table, Wake(), moment) if table.asleep else dispatch.woken(table, now)
            return turns.begin(replace(table, code_so_far=None), Plan(game, players), now)
        case Reset():
            return service.reset(
                idleness.note_activity(table, now).cued(CueKind.QUIET, now), moment
            )
        case Sleep():
            table = table.cued(CueKind.QUIET, now)
            return replace(table, asleep=True, closed=kiosk, active_at=now)
        case Hours(open=False):
            return idleness.close(table, moment)
        case Wake() | Hours():
            return replace(dispatch.woken(table, now), closed=False, code_so_far=None)
        case StartSelfTest():
            return table.showing(SelfTest(table.scene, now), now)
        case SetLanguage(language) if language in table.config.language_codes:
            if not kiosk:
                return replace(table, settings=replace(table.settings, language=language))
            return replace(idleness.note_activity(table, now), visitor_language=language)
    return table
