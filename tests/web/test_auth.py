"""Who may look and who may play. Every server here listens on loopback alone."""

import socket
import subprocess

import pytest
from playwright.sync_api import expect

from firmware_host.config import WebConfig
from firmware_host.records import read_record
from firmware_host.remote.web import server
from firmware_host.remote.web.auth import Access, read_token
from firmware_host.table.commands.device import Sleep
from tests.support.daemon_process import eventually
from tests.support.programs import need
from tests.web.serving import RACE, Served
from tests.web.sockets import UPGRADE, get

TOKEN = "six buttons & a die"


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with Served(
        tmp_path_factory.mktemp("access"), RACE, '[web]\nhosts = ["Hall.example"]'
    ) as table:
        yield table


@pytest.fixture
def as_if_wide(monkeypatch):
    """`Access` is told that the server is bound to a network's address. The socket is not."""
    monkeypatch.setattr(
        server, "Access", lambda config, asked, *_: Access(config, asked, "192.0.2.7")
    )


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8642", 200),
        ("LOCALHOST.", 200),
        ("127.0.0.1", 200),
        ("[::1]:80", 200),
        ("hall.example:443", 200),
        ("other.example", 403),
        ("localhost.other.example", 403),
        ("127.0.0.1.other.example", 403),
        ("other.example@localhost", 403),
        ("192.0.2.7", 403),
    ],
)
def test_the_host_header_must_be_one_of_ours(table, host, status):
    assert get(table.url, "/games/current.txt", {"Host": host}).status == status


@pytest.mark.parametrize(
    ("headers", "allowed"),
    [
        ({}, True),
        ({"Origin": "http://localhost:1"}, True),
        ({"Origin": "https://localhost:1"}, True),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, True),
        ({"Origin": "http://localhost:2"}, False),
        ({"Origin": "http://other.example"}, False),
        ({"Origin": "null"}, False),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"}, False),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"}, False),
    ],
)
def test_other_sites_may_link_to_the_table_but_not_use_it(table, headers, allowed):
    headers = {"Host": "localhost:1", **headers}
    assert get(table.url, "/", headers).status == (200 if allowed else 403)
    assert get(table.url, "/page/live", headers | UPGRADE).status == (101 if allowed else 403)


@pytest.fixture(scope="module")
def nginx(table, tmp_path_factory):
    """The real one, as its manual sets it up: `/named/` passes the name on, and `/plain/` not."""
    home = tmp_path_factory.mktemp("nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    passing = f"""proxy_pass {table.url}; proxy_http_version 1.1;
        proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;"""
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    (home / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {home}/pid; events {{}}
        http {{
            access_log off; {" ".join(f"{kind}_temp_path {home}/{kind};" for kind in kinds)}
            server {{
                listen 127.0.0.1:{port};
                location /named/ {{ {passing} proxy_set_header Host $host; }}
                location /plain/ {{ {passing} }}
            }}
        }}""")
    with subprocess.Popen([need("nginx"), "-e", home / "log", "-c", home / "nginx.conf"]) as proxy:
        try:
            eventually((home / "pid").exists)
            yield f"http://127.0.0.1:{port}"
        finally:
            proxy.kill()


@pytest.mark.parametrize("location", ["named", "plain"])
@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("https://hall.example:8443", 101),
        ("https://hall.example", 101),
        ("https://other.example:8443", 403),
        ("https://hall.example.other.example:8443", 403),
        ("https://hall.example:8443@other.example", 403),
        ("http://localhost:3000", 403),
    ],
)
def test_behind_nginx_on_another_port(nginx, location, origin, status):
    headers = {"Host": "hall.example:8443", "Origin": origin, **UPGRADE}
    assert get(nginx, f"/{location}/page/live", headers).status == status


@pytest.mark.parametrize(
    ("port", "origin", "status"),
    [
        (8443, "https://hall.example:3000", 403),
        (8443, "https://hall.example", 403),
        (443, "https://hall.example", 200),
        (80, "http://hall.example", 200),
    ],
)
def test_a_port_that_the_proxy_passes_on_has_to_match(table, port, origin, status):
    assert get(table.url, "/", {"Host": f"hall.example:{port}", "Origin": origin}).status == status


@pytest.mark.parametrize(
    "path",
    [
        "/page/files/..%2Fauth.py",
        "/page/files/nothing.js",
        "/page/words/xx",
        "/games/2.txt",
        "/games/-1.txt",
        f"/games/{10**30}.txt",
    ],
)
def test_what_is_not_there_is_not_found_and_still_carries_the_policy(table, path):
    response = get(table.url, path)
    assert response.status == 404
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_the_public_routes_give_the_record(table):
    table.press("roll forward", 4)
    for path in "/games/current.txt", "/games/1.txt":
        response = get(table.url, path)
        assert response.headers["Content-Type"] == "text/plain; charset=utf-8"
        assert read_record(response.text).lines() == table.lines


def test_bound_wider_it_knows_addresses_and_its_own_name_and_makes_a_token(monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "foyer")
    access, again = (Access(WebConfig(), "0.0.0.0", "0.0.0.0") for _ in range(2))
    assert all(map(access.is_our_host, ["192.0.2.7:8642", "foyer", "foyer.local:8642"]))
    assert not access.is_our_host("other.example")
    assert access.accepts(access.token)
    assert not any(map(access.accepts, ["", "é", access.token[:-1], again.token]))


@pytest.mark.usefixtures("as_if_wide")
def test_bound_wider_the_socket_obeys_only_the_token(serve, connect):
    table = serve(RACE)
    socket = connect(table.url)
    socket.send("down roll", "up roll", "speak de", "token wrong", "down roll", "up roll")
    socket.until(lambda frame: frame["plays"] is False)
    socket.send(f"token {table.url.partition('#token=')[2]}", "down next", "up next")
    eventually(lambda: "up next" in table.edges)
    assert (table.edges, table.table.language) == (["down next", "up next"], "en")


@pytest.mark.usefixtures("as_if_wide")
def test_a_page_without_the_token_watches_and_one_with_it_plays(serve, visit):
    table = serve(RACE)
    plain = table.url.partition("#")[0]
    visitor = visit(plain)
    expect(visitor("#notice")).to_contain_text("You are watching")
    expect(visitor.button("ROLL")).to_be_disabled()
    visitor.page.keyboard.press("r")
    visitor("#language").select_option("de")
    expect(visitor("html")).to_have_attribute("lang", "de")
    table.send(Sleep())
    eventually(lambda: not visitor.panel().getbbox())
    assert (table.edges, table.table.language) == ([], "en")

    visitor.page.goto(table.url)
    expect(visitor.button("ROLL")).to_be_enabled()
    expect(visitor("html")).to_have_attribute("lang", "en")
    assert visitor.page.url == plain
    visitor.page.reload()
    visitor.button("NEXT").click()
    eventually(lambda: table.edges == ["down next", "up next"])


def test_a_token_file_holds_on_loopback_too_and_is_never_printed(serve, visit, tmp_path):
    (tmp_path / "token").write_text(TOKEN + "\n")
    table = serve(RACE, f'[web]\ntoken_file = "{tmp_path}/token"')
    assert "#" not in table.url
    expect(visit(table.url).button("ROLL")).to_be_disabled()
    visitor = visit(f"{table.url}#exhibit&token=six%20buttons%20%26%20a%20die")
    expect(visitor.button("ROLL")).to_be_enabled()
    assert visitor.page.url == f"{table.url}#exhibit"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_token_file_may_come_from_any_editor(encoding, tmp_path):
    (tmp_path / "token").write_bytes(f" {TOKEN}\r\n".encode(encoding))
    assert read_token(tmp_path / "token") == TOKEN


@pytest.mark.parametrize("text", [None, "", "short", "two long lines\nof text", "x" * 5000])
def test_a_bad_token_file_is_named_and_never_means_no_token(text, tmp_path):
    if text is not None:
        (tmp_path / "token").write_text(text)
    with pytest.raises(ValueError, match=f"token file {tmp_path}"):
        Access(WebConfig(token_file=str(tmp_path / "token")), "127.0.0.1", "127.0.0.1")


@pytest.mark.usefixtures("as_if_wide")
def test_a_wrong_token_never_replaces_a_right_one(serve, visit):
    table = serve(RACE)
    visitor = visit(table.url)
    expect(visitor.button("ROLL")).to_be_enabled()
    visitor.page.goto("about:blank")
    visitor.page.goto(table.url.partition("#")[0] + "#token=from-an-older-link")
    expect(visitor.button("ROLL")).to_be_enabled()
    visitor.page.reload()
    expect(visitor.button("ROLL")).to_be_enabled()
