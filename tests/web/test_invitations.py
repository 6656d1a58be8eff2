"""Inviting phones, and what the server lets each do. Every server here is on loopback."""

import base64
import io
import socket
import subprocess
import threading
import time

import pytest
from PIL import Image

from firmware_host.common import sockets
from firmware_host.config import Config, WebConfig
from firmware_host.daemon import page_on_request, process
from firmware_host.daemon.event_queue import EventQueue
from firmware_host.records import read_record
from firmware_host.remote.virtual_rig import VirtualRig
from firmware_host.remote.web import auth
from firmware_host.table import Player, phones
from firmware_host.table.commands.invitations import Invite
from firmware_host.table.commands.people import DescribePerson
from firmware_host.table.scenes import Code, Purpose
from firmware_host.views import screen
from tests.support.commands import as_event, fill_seat
from tests.support.daemon_process import PATIENCE, Daemon, eventually
from tests.support.programs import need
from tests.views.situations import Cast, inviting

from .serving import INVITING, RACE, SQUEEZE, Served
from .sockets import free_port, get

TOKEN = "six buttons and a die"


def scanned(picture):
    """What zbar reads in a picture of the panel, on a dark bezel."""
    large = picture.convert("L").resize((4 * picture.width, 4 * picture.height), Image.NEAREST)
    file = io.BytesIO()
    large.crop((-40, -40, large.width + 40, large.height + 40)).save(file, "PNG")
    command = [need("zbarimg"), "--quiet", "--raw", "--nodbus", "png:-"]
    return (
        subprocess.run(command, input=file.getvalue(), capture_output=True).stdout.decode().strip()
    )


def panel_png(url, headers=()):
    response = get(url, "/panel.png", headers)
    assert (response.status, response.headers["Content-Type"]) == (200, "image/png")
    return Image.open(io.BytesIO(response.body))


def listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def phone(connect, link, seat=None):
    page = connect(link)
    page.send(f"join {link.partition('#join=')[2]}", *([f"seat {seat}"] if seat else []))
    page.until(lambda frame: frame["phone"] == {"seat": seat} and "turn" in frame)
    return page


@pytest.mark.parametrize("panel", ["", 'driver = "sh1106"\nrotation = 180', 'driver = "ssd1322"'])
def test_zbar_reads_the_code_off_the_emulated_panel(panel, serve):
    table = serve(RACE, f"{INVITING}[panel]\n{panel}")
    code = table.invite()
    assert eventually(lambda: scanned(table.rig.picture())) == code.link
    assert code.link == f"http://{code.address}/#join={'-'.join(code.words)}"


def test_the_longest_link_reads_wherever_the_picture_has_drifted():
    words = sorted(page_on_request.WORDS, key=len)[-3:]
    link = f"http://192.168.178.100:8643/#join={'-'.join(words)}"
    code = Code(Purpose.JOIN, link, "192.168.178.100:8643", tuple(words))
    table = inviting(Cast()).send(page_on_request.GiveCode(code)).table
    assert {scanned(screen(table, 180.0 * n).image) for n in range(4)} == {link}
    assert len(set(page_on_request.WORDS)) ** page_on_request.WORDS_IN_A_CODE >= 1_000_000


def test_nothing_listens_until_asked_nor_after_everybody_is_sent_away(tmp_path, connect):
    port = free_port()
    url = f"http://127.0.0.1:{port}/"
    with Served(tmp_path, RACE, f'[web]\ninvite = "127.0.0.1:{port}"') as table:
        assert not listens(port)
        table.press("undo", held=True)
        table.go_to("Invite phones").press("roll")
        guest = phone(connect, eventually(lambda: table.table.scene.code).link, seat=1)
        table.press("stop")
        table.press("undo", held=True)
        table.go_to("Send phones away").press("roll")
        eventually(lambda: not listens(port))

        table.invite()
        again = connect(url)
        again.send(f"key {guest.frame['key']}")
        assert again.refusal_of(f"act {table.table.position_id} roll")
        assert again.frame["phone"] is None


def test_a_seat_is_kept_through_a_power_cut(tmp_path, connect):
    port = free_port()
    options = {"config": f'[web]\ninvite = "127.0.0.1:{port}"', "web": "127.0.0.1:0"}
    with Daemon(tmp_path, **options) as daemon:
        daemon.do("NEW cocawount 2")
        connect(daemon.url).send("invite")
        link = eventually(lambda: scanned(panel_png(daemon.url)))
        key = phone(connect, link, seat=1).frame["key"]
    assert not any(secret in daemon.log for secret in (key, link.partition("=")[2]))
    assert not any(key.encode() in file.read_bytes() for file in daemon.state_dir.glob("*.db*"))

    with Daemon(tmp_path, **options) as daemon:
        eventually(lambda: listens(port))
        page = connect(link)
        page.send(f"key {key}")
        page.until(lambda frame: frame["phone"] == {"seat": 1})
        page.take("roll")
        eventually(lambda: daemon.record()[-1].startswith("roll"))


def test_a_table_with_real_wires_and_no_page_gets_one(stack, tmp_path, monkeypatch, connect):
    config = Config(web=WebConfig(invite="127.0.0.1:0"))
    hardware, event_queue = VirtualRig(config), EventQueue()
    monkeypatch.setattr(process, "pi_wires", lambda _: hardware.wires)
    monkeypatch.setattr(process, "set_up_console", lambda: None)
    monkeypatch.setattr("sys.setswitchinterval", lambda _: None)
    launch = process.Launch(config, tmp_path, loaded=read_record(f"{RACE}\nroll 4"))
    loop = stack.enter_context(process.started(launch, event_queue))
    thread = threading.Thread(target=loop.run, daemon=True)
    thread.start()
    stack.callback(thread.join, PATIENCE)
    stack.callback(event_queue.close)
    assert "phones" not in loop.health()

    loop.submit(as_event(Invite()))
    page = phone(connect, eventually(lambda: scanned(hardware.picture())), seat=1)
    hardware.press("stop", True)
    page.until(lambda frame: frame["turn"] and frame["lights"].strip("A="))
    page.take("move 1 +4")
    page.until(lambda frame: frame["board"]["spaces"] == [4, 10])
    assert loop.health()["phones"] == "ok"


def test_a_port_in_use_is_told_and_tried_again(serve, monkeypatch):
    monkeypatch.setattr(page_on_request, "RETRY_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        table = serve(RACE, f'[web]\ninvite = "127.0.0.1:{taken.getsockname()[1]}"')
        table.send(Invite())
        assert "cannot start" in str(eventually(lambda: table.table.scene.fault))
        assert "in use" in table.loop.health()["phones"]
    eventually(lambda: table.table.scene.code)


@pytest.mark.parametrize(
    ("web", "address"),
    [
        (WebConfig(), "0.0.0.0:8643"),
        (WebConfig(address="off"), None),
        (WebConfig(invite="off"), None),
        (WebConfig(address="off", invite="127.0.0.1:9"), "127.0.0.1:9"),
    ],
)
def test_a_page_that_is_off_stays_off(web, address):
    assert web.address_for_phones == address


def test_the_address_is_that_of_an_interface_with_a_route(tmp_path, monkeypatch):
    monkeypatch.setattr(sockets, "ROUTES", routes := tmp_path / "route")
    heading = "Iface Destination Gateway Flags RefCnt Use Metric Mask\n"
    routes.write_text(heading)
    assert sockets.local_address() is None
    routes.write_text(f"{heading}gone0 00000000 0 3 0 0 0 00000000\nlo 0000007F 0 1 0 0 0 000000FF")
    assert sockets.local_address() == "127.0.0.1"


def test_only_the_trusted_are_shown_the_code(serve, connect, tmp_path):
    (tmp_path / "token").write_text(TOKEN)
    table = serve(RACE, f'{INVITING}token_file = "{tmp_path}/token"')
    watcher = connect(table.url)
    watcher.until(lambda frame: "caption" in frame)
    code = table.invite()
    bearer = {"Authorization": f"Bearer {TOKEN}"}
    for url in table.url, code.link:
        assert eventually(lambda url=url: scanned(panel_png(url, bearer))) == code.link
        assert (
            scanned(panel_png(url)) == scanned(panel_png(url, {"Authorization": "Bearer é"})) == ""
        )

    for page in watcher, connect(code.link), phone(connect, code.link, seat=1):
        page.until(lambda frame: frame["caption"].startswith("A code is showing"))
        assert not any(f" {word}." in str(page.frame) for word in code.words)
        assert base64.b64decode(page.frame["panel"]) == panel_png(code.link).tobytes()

    secret = table.rig.picture()
    table.rig.picture = lambda: secret  # a panel that has stuck
    table.press("stop")
    assert scanned(panel_png(code.link)) == ""


def test_a_watchers_picture_is_the_panel_as_it_is_now(serve, tmp_path):
    (tmp_path / "token").write_text(TOKEN)
    table = serve(RACE, f'[web]\ntoken_file = "{tmp_path}/token"')
    before = panel_png(table.url).tobytes()
    table.press("roll forward", 4)
    eventually(lambda: before != panel_png(table.url).tobytes() == table.rig.picture().tobytes())


def test_a_wrong_code_holds_up_the_next_guess_from_any_page(serve, connect, monkeypatch):
    monkeypatch.setattr(auth, "WRONG_CODE_SECONDS", 0.3)
    table = serve(RACE, INVITING)
    link = table.invite().link
    began = time.monotonic()
    for _ in range(3):
        assert "wrong" in connect(link).refusal_of("join not the code")
    phone(connect, link)
    assert time.monotonic() - began >= 3 * 0.3


@pytest.mark.parametrize("trusted", [False, True])
def test_a_seat_may_do_nothing_but_its_own_turn(trusted, serve, connect):
    table = serve(f"{SQUEEZE}\nroll 3", INVITING)
    if trusted:
        page = connect(table.url)
        page.send("seat 2")
    else:
        page = phone(connect, table.invite().link, seat=2)
        table.press("stop")
    page.until(lambda frame: frame["phone"] == {"seat": 2} and frame.get("turn"))
    before = table.table

    page.send("down stop", "up stop", "hold undo", "speak de", "invite")
    for offer in page.frame["turn"]["offers"][:3]:
        assert page.refusal_of(f"act {before.position_id} {offer['line']}") == "It is not your turn"
    assert (table.edges, table.table) == ([], before)
    assert (page.frame["plays"], page.frame["acts"]) == (False, [])

    table.press("forward", held=True)  # the table's own buttons play for anybody
    table.press("stop")
    page.until(lambda frame: frame["board"]["turn"] == 2)
    table.faces += [5]
    page.take("roll")
    table.reaches("roll 5")


def test_a_watcher_and_a_phone_without_a_seat_can_do_nothing(serve, connect):
    table = serve(RACE, INVITING)
    link = table.invite().link
    table.press("stop")
    watcher = connect(link)
    watcher.send("seat 1", "key made-up", "seat 1 Eve")
    for page, reason in (
        (watcher, "Join the table first"),
        (phone(connect, link), "It is not your turn"),
    ):
        page.send("down roll", "up roll", "hold undo", "invite", "seat 9", "seat ²", "seat", "act")
        page.until(lambda frame: "refusal" in frame and "moved on" in frame["refusal"][1])
        assert page.refusal_of(f"act {table.table.position_id} roll") == reason
    assert (table.edges, table.table.mode, table.table.match.record.length) == ([], "play", 0)
    assert [phones.seat_of(table.table, it) for it in phones.known(table.table)] == [None]


def test_a_decision_on_an_old_position_is_never_applied_to_the_next(serve, connect):
    table = serve(f"{RACE}\nroll 4", INVITING)
    page = phone(connect, table.invite().link, seat=1)
    table.press("stop")
    seen = table.table.position_id
    table.press("forward roll", 4)  # the same move is legal again
    assert page.refusal_of(f"act {seen} move 1 +4") == "The game has moved on"
    assert table.lines[-1] == "roll 4"


def test_in_mid_game_a_phone_is_offered_only_its_own_seat(serve, connect):
    table = serve(SQUEEZE, INVITING)
    link = table.invite().link
    page = phone(connect, link, seat=2)
    page.until(lambda frame: frame["openSeats"] == [1, 2, 3])
    table.send(fill_seat(3, None, Player.EASY))
    table.press("stop roll", 3)
    page.until(lambda frame: frame["openSeats"] == [2])
    assert phone(connect, link).frame["openSeats"] == [1]


def test_each_phone_reads_and_hears_its_own_persons_language(serve, connect):
    table = serve(f"{RACE}\nnames Ana, Bo", INVITING)
    link = table.invite().link
    ana, bo = phone(connect, link, seat=1), phone(connect, link, seat=2)
    table.press("stop next")
    table.send(DescribePerson("Ana", language="de"))
    bo.send("voice on")
    table.press("roll", 4)
    for page, language, die in (ana, "de", "Wurf: 4"), (bo, "en", "Die: 4"):
        page.until(lambda frame, die=die: die in frame["caption"])
        assert page.frame["language"] == language
    assert (table.table.language, {said[2] for said in bo.frame["speech"]}) == ("de", {"en"})
