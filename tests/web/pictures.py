"""Redraws the page's pictures in docs/pictures: `python -m tests.web.pictures`."""

import io
import random
import tempfile
from collections import Counter
from datetime import date
from itertools import product
from pathlib import Path

from PIL import Image

from firmware_host import ai
from firmware_host.games import COCAWOUNT, GAMES, Phase, Roll, Throw
from firmware_host.records import Header, Record
from firmware_host.table import Player
from firmware_host.views.report_page import report_page
from firmware_host.visits.month import Month
from tests.support.programs import ROOT
from tests.support.stores import fill_store

from .browsing import LAPTOP, PHONE, Visitor, chromium
from .serving import Served

TWO_CHIPS_FREED = """
game cocawount
players 4
names Ana, Bo, Cy, Dee
setup 38 64 7 73 turn 1
roll 6
move 1 +6
roll 3
move 1 +3
"""

RACE_OF_THREE = "game cocawount\nplayers 3\nnames Ana, Bo, Cy\nsetup 38 52 45 turn 1"
EARLY_ADVICE = '[onlookers]\nadvice = "before"'

THE_COINS_CLOSE_IN = """
game coresachi
players 7
setup 41 47 out 52 44 38 50 coins 35 turn 2
"""


def a_casual_game(seed):
    chance = random.Random(seed)
    record = Record.begin(Header(COCAWOUNT, 2, names=("Ana", "Bo")))
    while (position := record.position).phase is not Phase.OVER:
        decision = ai.choose(position, Player.MEDIUM, chance)
        record = record.play(Roll(chance.randint(1, 6)) if decision == Throw() else decision)
    return record.text()


def in_256_colours(picture):
    """The commonest shades keep the felt smooth, and the rarest keep the pieces bright."""
    common = picture.quantize(136, Image.Quantize.MEDIANCUT).getpalette()
    rare = picture.quantize(120, Image.Quantize.MAXCOVERAGE, kmeans=2).getpalette()
    palette = Image.new("P", (1, 1))
    palette.putpalette(common + rare)
    return picture.quantize(palette=palette, dither=Image.Dither.NONE)


def save(visitor, name):
    """With reduced motion, every blinking light is on once it has had time to come round."""
    visitor.page.wait_for_timeout(2000)
    picture = Image.open(io.BytesIO(visitor.page.screenshot())).convert("RGB")
    in_256_colours(picture).save(ROOT / "docs/pictures" / name, optimize=True)


def an_invented_month():
    """Three tables that close on Mondays, and are busiest at weekends and after lunch."""
    chance, month = random.Random(1), Month("2027-03", {"foyer": {}, "hall-1": {}, "hall-2": {}})
    for days, day in product(month.tables.values(), month.days):
        days[day] = counts = Counter()
        for _ in range((0, 20, 25, 20, 30, 60, 50)[date.fromisoformat(day).weekday()]):
            end = chance.choices(["games_finished", "games_abandoned"], [4, 1])[0]
            language = chance.choices(["de", "en", "fr", "es"], [9, 4, 2, 1])[0]
            counts.update([end, "visits:all", f"visits:{int(chance.triangular(10, 18, 15))}"])
            counts.update([f"game:{chance.choice(list(GAMES))}", f"language:{language}"])
            counts.update({"seconds:visiting": chance.randint(40, 240), "game_seconds": 85})
    month.tables["hall-2"]["2027-03-17"]["seconds:out_of_order"] = 8000
    return month


def draw_report(browser):
    page = browser.new_page(viewport={"width": 900, "height": 1080})
    page.set_content(report_page(an_invented_month(), "en"))
    picture = Image.open(io.BytesIO(page.screenshot(full_page=True))).convert("RGB")
    in_256_colours(picture).save(ROOT / "docs/pictures/visits.png", optimize=True)


def main():
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        home = Path(scratch)
        draw_report(browser)

        def visit(url, device):
            return Visitor(browser, url, device, reduced_motion="reduce")

        with Served(home, TWO_CHIPS_FREED) as table, visit(table.url, LAPTOP) as visitor:
            table.press("roll", 5)
            save(visitor, "table.png")
        phone = PHONE | {"device_scale_factor": 1}
        with Served(home, THE_COINS_CLOSE_IN) as table, visit(table.url, phone) as visitor:
            table.press("roll next next next back back", 6)
            save(visitor, "phone.png")
        with Served(home, a_casual_game(3)) as table, visit(table.url, LAPTOP) as visitor:
            visitor.link("Review this game").click()
            visitor(".slips button").first.click()
            visitor.page.evaluate("scrollTo(0, 0)")
            save(visitor, "review.png")
        with Served(home, RACE_OF_THREE, EARLY_ADVICE) as table:
            table.press("roll forward roll forward roll roll", 6, 5, 1, 6)
            with visit(table.url + "#onlookers", {"viewport": {"width": 960, "height": 540}}) as it:
                save(it, "onlookers.png")
        fill_store(home / "family", 40, ("Ana", "Bo", "Cy", "Di"))
        with Served(home / "family") as table, visit(table.url + "#league/Ana", LAPTOP) as visitor:
            visitor.until("document.querySelectorAll('.over-time').length === 3")
            save(visitor, "league.png")


if __name__ == "__main__":
    main()
