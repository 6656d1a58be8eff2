"""A museum's own look on the page, and the page in another site's frame, in Chromium."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import urlopen

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from playwright.sync_api import expect

from firmware_host.config import LookConfig
from firmware_host.imaging.contrast import contrast
from firmware_host.remote.web.look import colours
from tests.owner.owning import WITH_CODE, Owned
from tests.support import logos
from tests.support.daemon_process import eventually

from .browsing import LAPTOP, PHONE
from .serving import RACE

TITLE = "<img src=x onerror=alert(1)> & {Dice}"
LOOK = f"""
[kiosk]
enabled = true
[look]
title = "{TITLE}"
invitation = ["<b>Your go!</b>", "de: Spiel mit!"]
logo = "turned.jpg"
background = "white"
accent = "yellow"
"""
any_colour = st.binary(min_size=3, max_size=3).map(lambda levels: "#" + levels.hex())


class Signage(BaseHTTPRequestHandler):
    """Another site. Its page frames the address that follows the "?"."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        framed = self.path.partition("?")[2]
        self.wfile.write(f'<iframe src="{framed}" width="1200" height="760"></iframe>'.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def site(stack):
    def site():
        server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Signage))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        stack.callback(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}"

    return site


@pytest.fixture
def page(browser):
    with browser.new_context(**LAPTOP) as context:
        yield context.new_page()


def innermost(page, url):
    page.goto(url)
    return page.frames[-1]


def is_refused(frame):
    return frame.evaluate("location.protocol == 'chrome-error:' || !document.querySelector('main')")


@pytest.mark.parametrize("device", [LAPTOP, PHONE])
def test_the_page_shows_the_look_and_its_words_stay_text(tmp_path, serve, visit, device):
    logos.saved(tmp_path, "turned.jpg")
    visitor = visit(serve(config=LOOK).url, device)
    expect(visitor("#look b")).to_have_text(TITLE)
    expect(visitor("#look span")).to_have_text("<b>Your go!</b>")
    assert visitor.page.title() == TITLE
    expect(visitor("#look img")).to_be_in_viewport(ratio=1)
    eventually(lambda: visitor("#look img").evaluate("it => it.naturalWidth > it.naturalHeight"))
    expect(visitor("body > header")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(visitor("#look span")).to_have_css("color", "rgb(0, 0, 0)")
    expect(visitor.button("ROLL")).to_be_in_viewport(ratio=1)
    visitor("#language").select_option("de")
    expect(visitor("#look span")).to_have_text("Spiel mit!")


@given(any_colour, any_colour | st.none())
def test_text_can_be_read_whatever_the_colours(background, accent):
    found = colours(LookConfig(background=background, accent=accent))
    for text in ("#f4eedd", "#ffa394", found["quiet"], found.get("brass", "#edc970")):
        assert min(contrast(text, found[it]) for it in ("glow", "dusk", "card", "felt")) >= 4.5
    assert min(contrast(found[it], background) for it in ("bar-text", "bar-accent")) >= 4.5


def test_a_listed_site_can_frame_the_page_and_play_and_no_other_can(serve, site, page):
    listed, other = site(), site()
    table = serve(RACE, config=f'web.frame_origins = ["{listed}/dashboard"]')
    frame = innermost(page, f"{listed}/?{table.url}")
    assert not is_refused(frame)
    table.faces.append(4)
    frame.get_by_role("button", name="ROLL", exact=True).click()
    table.reaches("roll 4")

    assert is_refused(innermost(page, f"{other}/?{table.url}"))
    assert is_refused(innermost(page, f"{other}/?{listed}/?{table.url}"))
    assert is_refused(innermost(page, f"{listed}/?{table.url}page/files/index.html"))
    with urlopen(f"{table.url}panel.png") as answer:
        assert "frame-ancestors 'none'" in answer.headers["Content-Security-Policy"]


def test_no_site_can_frame_the_page_unless_it_is_listed(serve, site, page):
    assert is_refused(innermost(page, f"{site()}/?{serve(RACE).url}"))


def test_an_open_page_shows_a_logo_that_was_replaced(tmp_path, page):
    for name, size in ("old.png", (40, 20)), ("new.png", (60, 20)):
        Image.new("RGB", size, "navy").save(tmp_path / name)
    with Owned(tmp_path, f'{WITH_CODE}look.logo = "old.png"') as table:
        page.goto(table.url)
        expect(page.locator("#look img")).to_have_js_property("naturalWidth", 40)
        new = (tmp_path / "new.png").read_bytes()
        table.log_in().restarted(lambda: table.call("files/look.logo", new))
        expect(page.locator("#look img")).to_have_js_property("naturalWidth", 60)
