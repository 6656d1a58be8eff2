"""Naming seats, looking after people and pausing, with the six buttons alone."""

import pytest

from firmware_host import views
from firmware_host.common.structs import replace
from firmware_host.table import Actor, Player, Role
from firmware_host.table.commands.game import Reset
from firmware_host.table.commands.people import Forget
from firmware_host.table.menus.naming import ALPHABETS
from firmware_host.views.graphics.fonts import LARGE, SMALL
from tests.support.commands import fill_seat, name_seats, sit_in
from tests.support.screen_reading import reads
from tests.support.table_harness import TableHarness


def named(*names):
    return TableHarness().new("cocawount", len(names)).send(name_seats(names))


def won_by_ana(name="Ana"):
    harness = TableHarness(
        record=f"game cocawount\nplayers 2\nnames {name}, Bo\nsetup 99 10 turn 1"
    )
    return harness.press("next").roll(6).press("forward").wait(3)


@pytest.mark.parametrize(
    "event", [fill_seat(1, "Cy"), fill_seat(1, "Bo"), sit_in(1, "Cy"), name_seats(("Cy", "Di"))]
)
def test_who_sits_down_after_the_result_plays_the_rematch_and_takes_nobodys_win(event):
    harness = won_by_ana().send(event, Actor(Role.TRUSTED, "key"))
    assert harness.table.scene.finished.names == ("Ana", "Bo")
    assert harness.press("roll").table.match.names[0] == event.changes[0].name


def test_a_seat_goes_to_the_computer_only_for_the_rematch_and_an_unnamed_winner_can_be_named():
    harness = won_by_ana().send(fill_seat(1, None, Player.HARD))
    assert harness.table.scene.finished.player(1) is Player.PERSON
    assert harness.press("roll").table.match.player(1) is Player.HARD
    harness = won_by_ana("Seat 1").send(fill_seat(1, "Cy", None))
    assert (harness.table.match.over, harness.table.match.names) == (True, ("Cy", "Bo"))


def test_the_menus_names_after_the_result_are_the_rematchs():
    harness = naming(won_by_ana())
    assert harness.table.scene.behind.finished.names == ("Ana", "Bo")


def naming(harness):
    return harness.hold("undo").go_to("Names").press("roll")


def people(harness):
    return sorted(person.name for person in harness.table.people)


def shows(harness, text):
    return reads(views.screen(harness.table, harness.now + 1).image, text)


def test_fingers_find_names_in_setup_and_a_script_counts_as_it_did():
    harness = TableHarness().press("next " * 5)
    assert harness.taps("next next next next").field == ("Names", None)
    assert harness.press("undo next").field == ("Game", "Cocawount")
    assert harness.press("roll").lines == ["game cocawount", "players 2"]


def test_a_new_name_is_spelt():
    harness = naming(TableHarness())
    assert harness.field == ("Seat 1", "New name…")
    assert harness.press("roll roll").refusal == "FORWARD picks a letter"
    harness.press("forward next forward next undo").hold("forward").press("next next")
    harness.hold("next").press("next").hold("next").hold("next").press("roll")
    assert harness.field == ("Seat 2", "New name…")
    assert harness.press("stop roll").lines[2] == "names Af Á\u03b1, Seat 2"


def test_regulars_take_a_press_each_and_the_same_group_takes_none():
    harness = named("Cy", "Di").new("cocawount", 2).send(name_seats(("Ana", "Bo")))
    assert harness.send(Reset()).press("roll").lines[2] == "names Ana, Bo"
    harness.send(Reset()).go_to("Players").press("forward forward")
    assert naming(harness).press("roll " * 5).lines[2] == "names Ana, Bo, Cy, Di"


def test_a_rematch_lets_seats_change():
    harness = won_by_ana().send(name_seats(("Ana", "Bo"))).tap("next", 0.7)
    assert harness.field == ("Seat 1", "Ana")
    assert harness.press("forward roll roll roll").lines[2:] == ["names Bo, Ana"]


def test_the_computer_plays_under_its_own_name_until_a_newcomer_takes_over():
    harness = named("Ana", "Bo").roll(4).hold("undo").go_to("Seats").press("roll forward stop stop")
    assert shows(harness, "Computer")
    assert "Ana" not in views.caption(harness.table)
    assert naming(harness).field == ("Seat 1", "Computer")
    harness.press("forward forward roll forward roll stop")
    assert (harness.lines[2], harness.table.match.computer_to_act) == ("names A, Bo", False)


def test_people_are_renamed_merged_and_forgotten_from_the_menu():
    harness = named("Ana", "Bo", "Cy").hold("undo").go_to("People").press("roll roll")
    harness.go_to("Rename").press("roll forward roll")
    assert people(harness) == ["Anaa", "Bo", "Cy"]
    harness.press("roll").go_to("Forget").press("roll roll")
    assert people(harness) == ["Anaa", "Bo", "Cy"]
    harness.press("roll").go_to("Merge").press("roll forward roll")
    harness.go_to("Cy").press("roll").go_to("Forget").press("roll forward roll")
    assert (people(harness), harness.lines[2]) == (["Bo"], "names Seat 1, Bo, Seat 3")
    assert harness.press("roll").send(Forget("Bo")).field == ("Nothing here", None)


def test_a_game_is_paused_and_resumed_from_the_menu():
    harness = named("Ana", "Bo").roll(4).hold("undo").go_to("Pause game").press("roll")
    (paused,) = harness.table.paused
    harness.table = replace(harness.table, paused=(paused._replace(number=3),))
    harness.hold("undo").go_to("Resume game").press("roll")
    assert harness.field == ("3 · Cocawount", "Ana, Bo")
    assert shows(harness.press("roll"), "Resumed")
    assert (harness.position.die, harness.table.paused) == (4, ())


@pytest.mark.parametrize("name", ["Ana", "Юля", "Σοφία", "Li 李", "Ana 🎲"])
def test_sentences_use_the_name(name):
    shown = name.split()[0]
    assert shows(named(name, "Bo").roll(1), f"❶{shown} Bust!")
    harness = named(name, "Bo").roll(4)
    assert shows(harness, f"{shown} on 0")
    assert f"{name}: 0, Bo: 10" in views.caption(harness.table)


@pytest.mark.parametrize("name", ["李", "محمد", "🎲"])
def test_other_scripts_fall_back_to_the_number(name):
    harness = named(name, "Bo").roll(1)
    assert shows(harness, "❶ Bust!")
    assert shows(harness.hold("undo").go_to("Seats").press("roll"), "Seat 1")
    assert shows(harness.press("stop").go_to("People").press("roll next"), "Person 1")


@pytest.mark.parametrize("font", [SMALL, LARGE], ids=lambda font: font.name)
def test_each_letter_that_can_be_spelt_has_a_glyph_of_its_own(font):
    for alphabet in (*ALPHABETS, "абвгђжјљњћџѓќѕў"):
        assert not font.lacks(alphabet + alphabet.upper())
    for alphabet in ALPHABETS[2:]:
        assert len({font.render(letter) for letter in alphabet}) == len(alphabet)
