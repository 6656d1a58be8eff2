"""`SetSeats`, the one command that says who sits where.

It changes the game on the table or, while setup shows, the game that is about to begin. A result
stands: a change that would take a finished game from somebody goes to the rematch instead.
"""

from collections.abc import Sequence

from msgspec import Struct

from firmware_host.common.names import for_record, tidy_name
from firmware_host.common.structs import replace
from firmware_host.common.text import fold
from firmware_host.table import next_game, phones, seating
from firmware_host.table.phrases import RefusedError, say, say_plural
from firmware_host.table.play.match import Draft
from firmware_host.table.scenes import GameSetup, Playing, find_scene, swap_scene
from firmware_host.table.settings import Player, Seat
from firmware_host.table.state import Moment, Phone, Presence, Table

from .actors import Actor, Command, Role
from .people import add_people, spelling_of

_HAS_A_SEAT = say("That person has a seat already")
_NOT_FOR_PHONES = say("Use the table's own buttons")


class SeatChange(Struct, frozen=True):
    seat: int
    name: str | None = None  # as it was typed; "" takes the name away, and None leaves it
    player: Player | None = Player.PERSON  # None leaves it


class SetSeats(Command, frozen=True):
    changes: tuple[SeatChange, ...]
    whole_game: bool = False  # they are for every seat of the game on the table, even behind setup
    sit: bool = False  # the sender's phone takes the one seat that is changed

    def apply(self, table: Table, actor: Actor, moment: Moment) -> Table:
        setup = find_scene(table.scene, GameSetup)
        if self.whole_game and setup and not (setup.finished and table.config.keeps_people):
            in_game = self.apply(replace(table, scene=Playing()), actor, moment)
            return replace(in_game, scene=table.scene)
        self._check_numbers((setup or table.require_match()).plan.players)
        phone = self._senders_phone(table, actor)
        if not setup and self._alters_result(table, phone):
            if not table.config.keeps_people:  # so there is no rematch to keep them for
                raise RefusedError(say("The game is over"))
            table = next_game.open_rematch_setup(table, moment.now)
        before = seating.seats_of(table, spare=True)
        after = _changed(table, before, self.changes, phone)
        sits_in = self.changes[0].seat if phone else None
        if sender := phone or phones.find(table, actor.phone_id):
            restricted = Role.PHONE in actor.roles(table)
            _check_phone(table, sender, before, after, sits_in, restricted)
        if phone:
            name = after[self.changes[0].seat - 1].name or phone.name
            table = phones.update(table, replace(phone, name=name, presence=Presence.SITTING))
        table = _store_players(table, after)
        named = [after[it.seat - 1].name for it in self.changes if phone or it.name is not None]
        return _store_people(_name_guests(table, before, after), after, named) if named else table

    def _check_numbers(self, players: int) -> None:
        if self.whole_game and len(self.changes) != players:
            raise RefusedError(
                say_plural("This game needs {count} name", "This game needs {count} names", players)
            )
        if not all(1 <= change.seat <= players for change in self.changes):
            raise RefusedError(say("There is no such seat"))

    def _senders_phone(self, table: Table, actor: Actor) -> Phone | None:
        """Return the phone that takes the changed seat. One that retypes its own name stays."""
        phone, change = phones.find(table, actor.phone_id), self.changes[0]
        if not self.sit:
            seated = {fold(seat.name) for seat in seating.seats_of(table) if seat.name}
            retypes = change.name is not None and fold(tidy_name(change.name)) not in seated
            return phone if retypes and actor.seat(table) == change.seat else None
        if not table.config.keeps_people or actor.phone_id is None:
            raise RefusedError(say("Join the table first"))
        return phone or Phone(actor.phone_id, invited=False)

    def _alters_result(self, table: Table, phone: Phone | None) -> bool:
        """Whether it would take a finished game from a player. A nameless seat may be named."""
        match = table.require_match()
        own_seat = phone and phones.persons_seat(phone, match.seats)

        def alters(change: SeatChange, seat: Seat) -> bool:
            name = seat.name if change.name is None else tidy_name(change.name)
            renames = bool(seat.name) and fold(name) != fold(seat.name)
            moves = own_seat not in (None, change.seat)
            return renames or moves or change.player not in (None, seat.player)

        return match.over and any(alters(it, match.seats[it.seat - 1]) for it in self.changes)


def _has_begun(table: Table) -> bool:
    return not find_scene(table.scene, GameSetup) and table.require_match().begun


def _changed(
    table: Table, before: Sequence[Seat], changes: Sequence[SeatChange], phone: Phone | None
) -> list[Seat]:
    """Return the seats after the changes. Before the first roll, a seated person swaps places."""
    seats, changed = list(before), {change.seat - 1 for change in changes}
    for change in changes:
        old = before[change.seat - 1]
        if change.name is None:
            name = old.name or (phone.name if phone else "")
        else:
            name = spelling_of(table, change.name) if change.name.strip() else ""
        player = old.player if change.player is None else change.player
        new = Seat(name, player, "" if name else phone.id if phone else old.guest)
        for at, other in enumerate(before):
            if at in changed:
                continue
            if name and fold(other.name) == fold(name):
                if _has_begun(table):
                    raise RefusedError(_HAS_A_SEAT)
                seats[at] = other._replace(name=old.name, guest=old.guest)
            elif phone and other.guest == phone.id:
                seats[at] = other._replace(guest="")
        seats[change.seat - 1] = new
    names = [fold(seats[at].name) for at in changed if seats[at].name]
    if len(set(names)) < len(names):
        raise RefusedError(_HAS_A_SEAT)
    return seats


def _check_phone(
    table: Table,
    phone: Phone,
    before: Sequence[Seat],
    after: Sequence[Seat],
    sits_in: int | None,
    restricted: bool,
) -> None:
    """Refuse what a page may not do to the seats. One that is not `restricted` is trusted."""
    if not (restricted or sits_in):
        return
    for number, (old, new) in enumerate(zip(before, after, strict=True), 1):
        if new == old and number != sits_in:
            continue
        if any(phones.holds(it, old) for it in phones.known(table) if it.id != phone.id):
            raise RefusedError(say("That seat is taken"))
        in_play = restricted and _has_begun(table)
        if in_play and not _may_change_in_play(table, phone, old, new, sits=number == sits_in):
            raise RefusedError(_NOT_FOR_PHONES)
    if restricted and sits_in and (name := after[sits_in - 1].name):
        _check_new_person(table, phone, name)


def _may_change_in_play(table: Table, phone: Phone, old: Seat, new: Seat, sits: bool) -> bool:
    """Whether a phone may change a seat that no other phone holds, once the game has begun."""
    keeps_name = not old.name or new.name == old.name
    if phones.is_seat_of(phone, old):
        return keeps_name
    vacant = phones.is_vacant(table, old)
    if not sits:
        return vacant and new.name == old.name  # to hand it to the computer
    if phone.presence is Presence.LEFT or phones.persons_seat(phone, seating.seats_of(table)):
        return False
    # Somebody who has been using the buttons may go over to her phone.
    return vacant or (old.player is Player.PERSON and keeps_name and not (phone.name and old.name))


def _check_new_person(table: Table, phone: Phone, name: str) -> None:
    """Refuse to let a phone become somebody who has one, or change sides in an unfinished game."""
    if phones.belongs_to(phone, name):
        return
    if any(phones.holds(other, Seat(name)) for other in phones.known(table)):
        raise RefusedError(say("That person has a phone already"))
    for match in filter(None, (table.match, *(game.match for game in table.paused))):
        if match.begun and not match.over and phones.persons_seat(phone, match.seats):
            # A guest may give her name, as long as it is not a rival's.
            named = {fold(seat.name) for seat in match.seats if seat.name}
            if named & {fold(phone.name), fold(name)}:
                raise RefusedError(_NOT_FOR_PHONES)


def _name_guests(table: Table, before: Sequence[Seat], after: Sequence[Seat]) -> Table:
    """When the seat of a phone with no name is given one, make that phone this person's."""
    still_guests = {seat.guest for seat in after}
    for old, new in zip(before, after, strict=True):
        phone = phones.find(table, old.guest)
        if not phone or phone.name or not phones.holds(phone, old) or phone.id in still_guests:
            continue
        if not any(phones.holds(other, new) for other in phones.known(table)):
            table = phones.update(table, replace(phone, name=new.name))
    return table


def _store_players(table: Table, seats: Sequence[Seat]) -> Table:
    """Write which seats the computer plays into setup's plan, or else into the game's."""
    players = tuple(seat.player for seat in seats)
    if setup := find_scene(table.scene, GameSetup):
        planned = replace(setup, plan=replace(setup.plan, seats=players))
        return replace(table, scene=swap_scene(table.scene, setup, planned))
    match = table.require_match()
    plan = replace(match.plan, seats=players + match.plan.seats[len(players) :])
    if plan == match.plan:
        return table
    same_mover = players[match.position.turn - 1] is match.mover
    draft = match.draft if same_mover else Draft.fresh(match.position)
    return replace(table, match=replace(match, plan=plan, draft=draft, resumed=False))


def _store_people(table: Table, seats: Sequence[Seat], named: Sequence[str]) -> Table:
    """Keep the names and guests for the next game and, unless setup shows, put them in this one."""
    if table.config.keeps_people:
        table = seating.keep_seats(add_people(table, named), seats)
    if find_scene(table.scene, GameSetup):
        return table
    match = table.require_match()
    match = replace(
        match,
        record=match.record.with_names(for_record([seat.name for seat in seats])),
        guests=tuple(seat.guest for seat in seats),
        draft=replace(match.draft, league=None),
    )
    return seating.note_players(replace(table, match=match))
