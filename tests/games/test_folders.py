"""A game is one folder: shared source names none, and loads only the parts that it uses."""

import re
import subprocess
import sys

import pytest

from firmware_host.games import GAMES
from tests.support.programs import ROOT

PACKAGE = ROOT / "firmware_host"
THE_LIST = "games/__init__.py"
SHARED = {
    path.relative_to(PACKAGE).as_posix(): path
    for path in PACKAGE.rglob("*")
    if path.suffix in (".py", ".js", ".css", ".html")
    and not any(path.is_relative_to(PACKAGE / "games" / name) for name in GAMES)
}
SILICON = "config/", "devices/", "doctor/", "emulator/"
ACCESS = "config/", "daemon/owner", "daemon/web_sources", "doctor/", "maintenance/", "table/codes"
ACCESS += ("table/commands/actors",)
WEB_ACCESS = (
    *("auth", "commands", "routes", "server", "settings_api", "websocket"),
    *("static/connection", "static/main"),
)
# Each word of the games, and the places that use it in another sense.
WORDS = {
    **dict.fromkeys(GAMES, (THE_LIST,)),
    "figurine": (),
    "coin": (),
    "freed": ("devices/", "journal/", "config/schema", "remote/cues"),  # memory; a cue
    "chip": (
        *SILICON,
        "remote/virtual_rig",
        "cli/self_test",
        "daemon/assembly",
        "kit/handover",
        "kit/parts_list",
        "kit/wiring/build",
        "system/splash",
    ),
    "token": (*ACCESS, *(f"remote/web/{name}." for name in WEB_ACCESS)),
}


def mentions(word, source):
    """Whether it stands alone, or in a name such as `low_coin`, `lowCoin` or `COINS`."""
    parts = re.findall("[A-Z]?[a-z]+|[A-Z]+", source)
    return not {word, f"{word}s"}.isdisjoint(map(str.lower, parts))


@pytest.mark.parametrize("word", WORDS)
def test_shared_source_names_no_game_and_no_piece(word):
    assert {"table/play/match.py", "remote/web/static/pieces.js"} <= SHARED.keys()
    naming = [
        name
        for name, path in SHARED.items()
        if not name.startswith(WORDS[word]) and mentions(word, path.read_text(encoding="utf-8"))
    ]
    assert naming == []


def test_a_word_is_found_inside_a_name_but_not_inside_another_word():
    assert all(mentions("coin", text) for text in ("low_coin", "lowCoin", "Kind.COINS", ".coin {"))
    assert not mentions("coin", "a coincidence")


def test_a_table_loads_only_the_rules_until_it_needs_more():
    script = "import sys, firmware_host.table, firmware_host.views; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    parts = {name.rpartition(".")[2] for name in loaded if name.startswith("firmware_host.games.")}
    assert "rules" in parts
    assert parts.isdisjoint({"controls", "view", "page", "print", "ai"})
    assert {"numpy", "reportlab", "aiohttp"}.isdisjoint(loaded)
