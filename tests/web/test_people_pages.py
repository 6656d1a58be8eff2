"""Naming seats, the league, a person's page and paused games, on a phone."""

import json
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from firmware_host.journal import History
from firmware_host.remote.web.auth import phone_id
from firmware_host.table import Actor, Player, Role
from tests.support.commands import name_seats, sit_in
from tests.support.daemon_process import eventually
from tests.support.stores import fill_store
from tests.web.browsing import PHONE
from tests.web.serving import RACE
from tests.web.sockets import get

MARKUP = "<img src=x onerror=alert(1)> {name} 5%/"
FAMILY = ("Ana", "Bo", MARKUP, "Юля")
TOKEN = "a long enough token"


def type_name(visitor, seat, name):
    """Key by key: in Firefox, `fill` sets the value by script, which counts as no change."""
    field = visitor.page.get_by_label(f"Seat {seat}", exact=True)
    field.clear()
    field.press_sequentially(name)
    field.press("Enter")
    return field


def post(url, change, headers=(), **details):
    with closing(HTTPConnection("127.0.0.1", urlsplit(url).port)) as connection:
        connection.request("POST", f"/page/people/{change}", json.dumps(details), dict(headers))
        response = connection.getresponse()
        if response.status != 200:
            return response.status
        refusal = json.loads(response.read())
        return refusal and refusal["text"]


def fits(visitor):
    return visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_seats_are_named_by_typing_or_with_a_tap(serve, visit, tmp_path):
    fill_store(tmp_path, 1, FAMILY[:2])
    table = serve()
    visitor, other = visit(table.url, PHONE), visit(table.url + "#people", PHONE)
    visitor.touch(visitor.link("People"))
    visitor.touch("Bo")
    expect(visitor.page.get_by_label("Seat 1", exact=True)).to_have_value("Bo")
    field = type_name(visitor, 2, "x" * 41)
    expect(visitor("#history .refusal")).to_have_text("A name has 1 to 40 characters")
    expect(field).to_have_value("x" * 41)
    type_name(visitor, 2, MARKUP)
    expect(other.page.get_by_label("Seat 2", exact=True)).to_have_value(MARKUP)
    table.press("roll")
    assert table.lines[2] == f"names Bo, {MARKUP}"
    expect(visitor("#history")).to_contain_text("game on the table")
    visitor.page.get_by_label("Who plays seat 1").select_option("CPU hard")
    eventually(lambda: table.table.match.player(1) is Player.HARD)
    expect(visitor.page.get_by_label("Seat 1", exact=True)).to_have_value("")
    type_name(visitor, 1, "Cy")
    eventually(lambda: table.table.match.name(1) == "Cy")
    assert fits(visitor)


# A timer runs only after the code that awaited the response, and so after any redraw.
NOTE_HANDLED_RESPONSES = """() => {
    const { json } = Response.prototype;
    window.handled = [];
    Response.prototype.json = async function () {
        const data = await json.call(this);
        setTimeout(() => handled.push(data));
        return data;
    };
}"""


def test_a_press_is_not_lost_when_the_seats_change_under_it(serve, visit, tmp_path):
    fill_store(tmp_path, 1, FAMILY[:2])
    table = serve()
    visitor = visit(table.url + "#people")
    visitor.button("Bo").hover()
    visitor.page.mouse.down()
    visitor.page.evaluate(NOTE_HANDLED_RESPONSES)
    post(table.url, "seat", seat=2, name="Cy", player=None)
    visitor.until("handled.some(it => it?.seats?.[1][0] === 'Cy')")
    visitor.page.mouse.up()
    expect(visitor.page.get_by_label("Seat 1", exact=True)).to_have_value("Bo")
    expect(visitor.page.get_by_label("Seat 2", exact=True)).to_have_value("Cy")


def test_the_league_has_charts_and_a_name_stays_text(serve, visit, tmp_path):
    fill_store(tmp_path, 6, FAMILY)
    visitor = visit(serve().url + "#league", PHONE)
    league = History(tmp_path).league()
    expect(visitor("#history th a")).to_have_text([it.name for it in league])
    visitor.touch(visitor.link(MARKUP))
    expect(visitor("#history h1")).to_have_text(MARKUP)
    expect(visitor(".over-time")).to_have_count(3)
    hers = next(it for it in History(tmp_path).league() if it.name == MARKUP)
    expect(visitor(".over-time circle")).to_have_count(hers.games)
    expect(visitor(".over-time circle.won")).to_have_count(hers.wins)
    assert hers.skill < 0
    assert fits(visitor)
    assert not visitor("#history img").count()


def test_a_person_is_described_renamed_merged_and_forgotten(serve, visit, tmp_path):
    fill_store(tmp_path, 6, FAMILY)
    table = serve()
    visitor = visit(table.url + "#league/Ana", PHONE)
    visitor(".editor").get_by_label("Colour").select_option("Green")
    visitor(".editor").get_by_label("Language").select_option("Deutsch")
    eventually(lambda: table.table.person("Ana")[1:3] == (5, "de"))
    for name in "bo", "Anna":
        visitor.page.get_by_label("Name", exact=True).fill(name)
        visitor.touch("Rename")
        told = "Anna" if name == "Anna" else "Somebody has that name already"
        expect(visitor("#history")).to_contain_text(told)
    visitor.page.get_by_label("Is the same person as").select_option("Bo")
    visitor.touch("Merge")
    expect(visitor(".editor")).to_contain_text("have played each other")
    visitor.touch("Merge")
    expect(visitor("#history h1")).to_have_text("Bo")
    visitor.button("Forget").dblclick()
    expect(visitor.button("Cancel")).to_have_count(0)
    for _ in range(2):
        visitor.touch("Forget")
    expect(visitor("#history th a")).to_have_count(2)
    gone, history = {"Ana", "Anna", "Bo"}, History(tmp_path)  # past games follow on a thread
    eventually(lambda: gone.isdisjoint(name for it in history.games() for name in it.names))


def test_a_game_is_paused_resumed_and_given_up(serve, visit):
    table = serve(f"{RACE}\nnames Ana, Bo\nroll 4")
    visitor = visit(table.url + "#paused", PHONE)
    visitor.touch("Pause the game on the table")
    expect(visitor("#history li.card")).to_contain_text("Turn: Ana")
    visitor.touch("Resume game")
    expect(visitor("#table")).to_be_visible()
    assert table.position.die == 4
    visitor.page.goto(table.url + "#paused")
    for name in "Pause the game on the table", "Give up", "Give up":
        visitor.touch(name)
    expect(visitor("#history")).to_contain_text("No game is paused")


@pytest.fixture
def guarded(serve, tmp_path):
    (tmp_path / "token").write_text(TOKEN)
    return serve(f"{RACE}\nnames Ana, Bo\nroll 4", '[web]\ntoken_file = "token"')


def test_a_watcher_reads_and_changes_nothing(guarded, visit):
    assert post(guarded.url, "forget", name="Ana") == "Use the table's own buttons"
    assert post(guarded.url, "pause", {"Tableside-Key": "made up"}) == "Join the table first"
    trusted = {"Authorization": f"Bearer {TOKEN}"}
    assert post(guarded.url, "pause", trusted | {"Origin": "http://other.example"}) == 403
    assert post(guarded.url, "seat", trusted, seat="one") == 400
    assert post(guarded.url, "seat", trusted, seat=9, name="Cy") == "There is no such seat"
    visitor = visit(guarded.url + "#people", PHONE)
    expect(visitor.page.get_by_label("Seat 1", exact=True)).to_be_disabled()
    assert guarded.lines[2] == "names Ana, Bo"


def test_a_phone_is_held_to_its_seat(guarded):
    guarded.send(sit_in(2), Actor(Role.TRUSTED, phone_id("key")))
    phone = {"Tableside-Key": "key"}
    assert post(guarded.url, "pause", phone) == "It is not your turn"
    assert post(guarded.url, "seat", phone, seat=1, name=None, player=1) == "That seat is taken"
    taken, buttons, turn = (
        {"text": text, "values": {}}
        for text in ("That seat is taken", "Use the table's own buttons", "It is not your turn")
    )
    refusals = json.loads(get(guarded.url, "/page/people", phone).body)["refusals"]
    assert refusals.pop("describe")
    assert refusals == {
        "name": [taken, buttons],
        "player": [taken, None],
        **dict.fromkeys(("pause", "resume"), turn),
        **dict.fromkeys(("giveUp", "remove"), buttons),
    }
    assert post(guarded.url, "seat", phone, seat=2, name=None, player=1) is None
    assert guarded.table.match.plan.seats[:2] == (Player.PERSON, Player.EASY)


def test_a_kiosk_has_no_such_routes(serve):
    table = serve(RACE, "[kiosk]\nenabled = true")
    table.send(name_seats(("Ana", "Bo")))
    assert [get(table.url, f"/page/{path}").status for path in ("people", "league")] == [404, 404]


def test_a_mistyped_name_is_not_ranked_and_can_still_be_forgotten(serve, visit, tmp_path):
    fill_store(tmp_path, 1, FAMILY[:2])
    table = serve(RACE)
    for first in "Anna", "Ana":
        assert post(table.url, "seat", seat=1, name=first) is None
    visitor = visit(table.url + "#league", PHONE)
    expect(visitor("#history table a")).to_have_count(2)
    expect(visitor("#history")).not_to_contain_text("Anna")
    visitor.page.goto(table.url + "#people")
    visitor.page.get_by_text("Rename or forget somebody").click()
    visitor.page.get_by_role("link", name="Anna").click()
    expect(visitor.page.get_by_role("button", name="Forget")).to_be_visible()
