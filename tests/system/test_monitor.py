"""The table's side of the Pi's own monitor, and the browser's choice of a mode."""

import asyncio
import json
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import aiohttp
import pytest

from systemd.hdmi.show_page import best_mode, corrections, read_wish
from tests.support.daemon_process import PATIENCE, Daemon, eventually

ON = '[onlookers]\nhdmi = "onlookers"\n'


def with_browser(tmp_path, config):
    file = tmp_path / "monitor.json"
    return Daemon(tmp_path, config=config, env={"TABLESIDE_MONITOR": str(file)}), file


def test_when_it_is_off_no_browser_is_asked_for(tmp_path):
    table, file = with_browser(tmp_path, "")
    with table:
        assert "hdmi" not in table.state()["health"]
        assert not file.exists()


def test_without_a_browser_the_health_says_so_and_play_goes_on(tmp_path):
    with Daemon(tmp_path, config=ON) as table:
        assert "HDMI=yes" in table.state()["health"]["hdmi"]
        table.do("NEW cocawount 2", "PRESS ROLL")


@pytest.mark.parametrize(("view", "fragment"), [("onlookers", "onlookers"), ("table", "exhibit")])
def test_the_wish_follows_the_table_to_sleep_and_ends_with_it(tmp_path, view, fragment):
    table, file = with_browser(tmp_path, f'[onlookers]\nhdmi = "{view}"\nhdmi_top = "left"\n')
    with table:
        wish = read_wish(file)
        assert wish["url"].startswith("http://127.0.0.1:")
        assert wish["url"].endswith(f"/#{fragment}")
        assert (wish["top"], wish["asleep"]) == ("left", False)
        assert table.state()["health"]["hdmi"] == "ok"
        table.do("SLEEP")
        eventually(lambda: read_wish(file) == wish | {"asleep": True})
        table.do("WAKE")
        eventually(lambda: read_wish(file) == wish)
        table.stop()
        assert read_wish(file) is None


def test_the_monitors_page_may_only_watch_and_has_no_settings(tmp_path):
    async def first_frame(url):
        async with aiohttp.ClientSession() as session, session.ws_connect(url) as socket:
            return json.loads(await socket.receive_str(timeout=PATIENCE))

    table, file = with_browser(tmp_path, ON + '[web]\nowner_code = "a lasting code"\n')
    with table:
        site = read_wish(file)["url"].partition("#")[0]
        assert asyncio.run(first_frame(f"{site}page/live"))["plays"] is False
        with pytest.raises(HTTPError, match="404") as refusal:
            urlopen(Request(f"{site}settings/login", b"{}"), timeout=PATIENCE)
        refusal.value.close()


def mode(width, height, refresh=60.0, preferred=False, current=False):
    size = {"width": width, "height": height, "refresh": refresh}
    return size | {"preferred": preferred, "current": current}


def test_a_monitor_gets_its_own_mode_and_a_4k_television_1080p():
    small = mode(1280, 1024, preferred=True)
    assert best_mode([mode(1920, 1080), small]) == small
    others = [mode(1920, 1200), mode(1920, 1080, 120.0), mode(1920, 1080), mode(1280, 720)]
    assert best_mode([mode(3840, 2160, preferred=True), *others]) == mode(1920, 1080)
    assert best_mode([mode(3840, 2160), mode(2560, 1440)]) == mode(2560, 1440)


def test_a_monitor_is_only_touched_if_it_differs_from_the_wish():
    modes = [mode(1920, 1080, current=True)]
    lit = {"enabled": True, "modes": modes, "transform": "normal", "position": {"x": 0, "y": 0}}
    dark = {"enabled": False, "modes": [mode(1920, 1080)]}
    awake, asleep = {"top": "up", "asleep": False}, {"top": "up", "asleep": True}
    assert corrections(lit, awake) == corrections(dark, asleep) == []
    assert corrections(lit, asleep) == ["--off"]
    assert corrections(dark, awake)[:3] == ["--on", "--mode", "1920x1080@60.000Hz"]
    assert "180" in corrections(lit, awake | {"top": "down"})
