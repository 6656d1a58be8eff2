"""The league, against results that are worked out by hand."""

import json
import random
from contextlib import closing

from firmware_host.common.names import Person
from firmware_host.common.structs import replace
from firmware_host.journal import History, SavedGame
from firmware_host.journal.game_entry import Finished, Heading, StoredReview, Summary
from firmware_host.journal.league import league_of
from firmware_host.journal.standings import standings
from tests.support.programs import tableside
from tests.support.stores import NOON, fill_store, open_journal, race

PEOPLE = tuple(map(Person, ("Ana", "Bo", "Cy", "Di")))


def league(*results, people=PEOPLE):
    """Each result is the names, in which "*" marks a winner and "!" a computer's seat."""
    games = []
    for number, result in enumerate(results, 1):
        seats = result.split()
        names = tuple(seat.strip("*!") for seat in seats)
        details = {"plan": {"seats": [3 * ("!" in seat) for seat in seats]}}
        heading = Heading("", "race", len(seats), names, 1, None, False, 0, details)
        winners = tuple(seat for seat, name in enumerate(seats, 1) if "*" in name)
        games.append(Finished(number, Summary(heading, 1, winners, (0, 0), None), None))
    return {standing.name: standing for standing in league_of(people, games)}


def test_wins_fair_shares_streaks_and_rivals():
    found = league("Ana* Bo", "bo ANA* Cy Guest", "Ana* Bo* Cy", "Ana Bo*", "Ana* Cy")
    ana = found["Ana"]
    assert (ana.games, ana.wins, ana.draws, ana.fair_share) == (5, 3, 1, 2.08)
    assert (ana.streak, ana.best_streak) == (1, 2)
    assert ana.rivals == [("Bo", 4, 2, 1), ("Cy", 3, 3, 0)]
    assert [result.won for result in ana.results] == [True, True, False, False, True]
    assert list(found) == ["Ana", "Bo", "Cy", "Di"]
    assert (found["Di"].games, found["Di"].rating, found["Cy"].rating < 1000) == (0, 1000, True)


def test_a_seat_that_the_computer_took_over_counts_for_nobody():
    found = league("Ana Bo*!")
    assert (found["Ana"].games, found["Ana"].rivals, found["Bo"].games) == (1, [], 0)
    assert found["Ana"].rating < 1000


def test_a_loss_is_no_draw_and_a_game_among_guests_hides_no_later_one():
    bo = league("Guest* Other", "Ana* Bo")["Bo"]
    assert (bo.games, bo.draws, bo.results[0].rating) == (1, 0, bo.rating)


def test_a_guest_is_always_a_beginner_and_the_computer_earns_a_rating():
    first = league("Ana* Guest")["Ana"].rating
    assert league(*["Bo Guest*"] * 5, "Ana* Guest")["Ana"].rating == first
    assert league(*["Bo Hard*!"] * 5, "Ana* Hard!")["Ana"].rating > first


def test_each_person_has_her_own_seats_luck_and_skill(state):
    record, history = race().with_names(("Ana", "Bo", "Cy")), History(state)
    by_seat = (0.25, -0.5), (0, -0.125), (-0.25, 0)
    with closing(open_journal(state)) as journal:
        journal.save(SavedGame(1, record), {}, known=PEOPLE[:3])
        ((number, summary, _),) = history.unreviewed(10)
        journal.keep_review(number, StoredReview(summary.faces, summary.length, by_seat))
    found = sorted(history.league(), key=lambda it: it.name)
    assert tuple((it.luck, it.skill) for it in found) == by_seat
    assert found[0].results[0].started == NOON


def test_the_rating_puts_everybody_within_a_place_of_her_strength_in_games_of_two_to_seven():
    chance, strength = random.Random(1), {f"P{n}": 2**n for n in range(7)}
    results = []
    for _ in range(1500):
        seats = chance.sample(list(strength), chance.randint(2, 7))
        (winner,) = chance.choices(seats, [strength[name] for name in seats])
        results.append(" ".join(name + "*" * (name == winner) for name in seats))
    order = league(*results, people=tuple(map(Person, strength)))
    assert sorted(order) == sorted(strength)
    assert all(abs(place - int(name[1])) <= 1 for place, name in enumerate(reversed(order)))


def test_a_review_counts_only_for_the_game_as_it_was_reviewed(state):
    record, history = race().with_names(("Ana", "Bo", "Cy")), History(state)
    with closing(open_journal(state)) as journal:
        journal.save(SavedGame(1, record), {}, known=PEOPLE)
        ((number, summary, _),) = history.unreviewed(10)
        for length, luck in (summary.length + 1, None), (summary.length, 0.25):
            journal.keep_review(number, StoredReview(summary.faces, length, ((0.25, -0.5),) * 3))
            journal.catch_up()
            assert history.league()[0].luck == luck
    assert history.unreviewed(10) == []


def test_a_large_league_comes_the_same_from_another_process(state, monkeypatch):
    fill_store(state, 600, [person.name for person in PEOPLE])
    here = [replace(it, results=it.results[-100:]) for it in History(state).league()]
    monkeypatch.delattr(History, "league")
    assert standings(History(state)) == here


def test_the_command_prints_a_line_for_each_person(state):
    record = race().with_names(("Ana", "Bo", "Cy"))
    winner = record.header.names[record.position.winners[0] - 1]
    with closing(open_journal(state)) as journal:
        journal.save(SavedGame(1, record), {"names": ["Di"]}, known=PEOPLE)
    lines = tableside("people", "--json", "--state-dir", state).stdout.splitlines()
    first, *_, last = map(json.loads, lines)
    assert (len(lines), first["name"], first["games"], first["wins"]) == (4, winner, 1, 1)
    assert (last["name"], last["games"], last["rating"]) == ("Di", 0, 1000)
    text = tableside("people", "--state-dir", state).stdout.splitlines()
    assert text[1].split() == [str(first["rating"]), "1", "1", "0.3", "1", "1", "-", "-", winner]
