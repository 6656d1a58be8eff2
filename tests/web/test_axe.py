"""axe-core finds nothing, with all its rules, in any view of the page."""

import re

import pytest
from playwright.sync_api import expect

from firmware_host.table.commands.device import ChangeSetting, Sleep
from firmware_host.table.commands.game import OpenSetup, Pause
from tests.owner.owning import CODE, WITH_CODE, Owned
from tests.support.commands import new_game
from tests.support.programs import ROOT
from tests.support.stores import fill_store

from .browsing import PHONE, WALL
from .serving import INVITING, RACE

pytestmark = [pytest.mark.chromium_only, pytest.mark.slow]

AXE = ROOT / "node_modules/axe-core/axe.min.js"
STATIC = ROOT / "firmware_host/remote/web/static"
NAMED = f"{RACE}\nnames Ana, Bo\nsetup 30 30 turn 1"
SQUEEZED = "game coresachi\nplayers 3\nsetup 41 47 38 coins 35 turn 1\nroll 5"
MUSEUM = """[kiosk]\nenabled = true\n[onlookers]\nadvice = "before"
[look]\ntitle = "Dice"\nbackground = "#7a1f2b"\naccent = "gold"\nstories = ["story.en.txt"]
"""
# Fades are finished first, as a colour that is on its way has some other contrast.
RUN = """async () => {
  for (const it of document.getAnimations()) try { it.finish() } catch { it.cancel() }
  return (await axe.run({ resultTypes: ["violations"] })).violations
    .flatMap((rule) => rule.nodes.map((it) => `${rule.id} ${it.target}: ${it.failureSummary}`));
}"""
ON_SHOW = """() => [
  location.pathname, location.hash.split("/")[0] || "#",
  ...[...document.querySelectorAll("dialog[open]")].map((it) => it.id),
]"""


def views_in_the_source():
    """Every page, route and dialog that there is."""
    index, router = ((STATIC / name).read_text() for name in ("index.html", "router.js"))
    paths = {"index.html": "/", "settings.html": "/settings"}
    listed = re.search(r"const VIEWS = \{(.*?)\n\};", router, re.S)[1]
    return {
        *(paths.get(file.name, file.name) for file in STATIC.glob("*.html")),
        *(f"#{name}" for name in re.findall(r"^  (\w+):", listed, re.M)),
        *re.findall(r'<a [^>]*href="(#\w*)"', index),
        *re.findall(r'"(#\w+)"', router),
        *re.findall(r'<dialog[^>]* id="([^"]+)"', index),
    }


class Audit:
    """Runs axe-core on what a page shows, and notes which views it has seen."""

    def __init__(self):
        if not AXE.exists():
            pytest.skip("needs axe-core: npm ci")
        self.seen, self.faults = set(), {}

    def __call__(self, page, ready):
        expect(page.locator(ready).first).to_be_visible(timeout=12000)
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        self.seen.update(page.evaluate(ON_SHOW))
        for fault in page.evaluate(RUN):
            self.faults.setdefault(fault, f"{page.url} at {ready}")

    def route(self, page, address, ready):
        page.evaluate("address => location.hash = address", address)
        self(page, ready)


def a_familys_table(audit, table, visitor):
    page = visitor.page
    table.send(ChangeSetting("odds", True))
    audit(page, "#board")
    table.press("roll", 5)
    audit(page, "#board [role=button]")
    for opener, sheet in ("#open-help", "#help"), ("#take-seat", "#seat-sheet"):
        visitor(opener).click()
        audit(page, sheet)
        page.keyboard.press("Escape")
        visitor.has_closed(sheet)
    audit.route(page, "#exhibit", "[data-view=exhibit] #board")
    table.send(Pause())
    audit.route(page, "#", "[data-view=table] #board")
    for address, ready in (
        ("#people", "#history input"),
        ("#paused", "#history a[href^='#games/']"),
        ("#league", "#history table"),
        ("#league/Ana", "#history .over-time"),
        ("#games", "#history a[href^='#games/']"),
        ("#games/1", "#history .slips button"),
        ("#games/999", "#history .failure"),
        ("#statistics", "#history a[href^='visits/']"),
    ):
        audit.route(page, address, ready)
    visitor.link("Monthly report").click()
    audit(page, "dl")


def a_phone(audit, table, visit, device):
    code = table.invite()
    watcher = visit(code.link.partition("#")[0], device)
    watcher("#take-seat").click()
    audit(watcher.page, "#join-sheet")
    watcher("#code").fill(" ".join(code.words))
    watcher("#code").press("Enter")
    audit(watcher.page, "#seat-sheet")
    watcher(".seat-choice button").first.click()
    table.press("stop")
    audit(watcher.page, "#board [role=button]")
    table.send(OpenSetup())
    audit(watcher.page, "#setup")


def a_kiosk(audit, table, visitor):
    page = visitor.page

    def with_onlookers(ready, for_onlookers):
        audit.route(page, "#onlookers", f"#onlookers {for_onlookers}")
        audit.route(page, "#", f"[data-view=exhibit] {ready}")

    with_onlookers("#board", ".today")
    table.press("roll")
    expect(visitor("#caption")).to_contain_text("Just me")
    audit(page, "#board")
    for game in "cocawount", "coresachi":
        table.send(new_game(game, 2))
        table.press("roll", 5)
        with_onlookers("#board [role=button]", ".game")
    table.send(Sleep())
    expect(visitor("#caption")).to_contain_text("Closed")
    with_onlookers("#table", ":visible")


def the_settings(audit, table, page):
    page.goto(f"{table.url}owner")
    audit(page, "#login")
    page.locator("#code").fill(CODE)
    page.locator("#code").press("Enter")
    page.get_by_label("Title", exact=True).fill("Dice")
    page.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
    audit(page, "#unsaved")


@pytest.mark.parametrize("device", [PHONE, WALL], ids=["phone", "wall"])
def test_every_view_is_audited_and_has_no_fault(serve, visit, tmp_path, device):
    audit, options = Audit(), {"reduced_motion": "reduce"}
    fill_store(tmp_path, 6, ("Ana", "Bo", "Cy"), most_players=2)
    table = serve(NAMED)
    a_familys_table(audit, table, visit(table.url, device, **options))
    a_phone(audit, serve(SQUEEZED, INVITING), visit, device)
    (tmp_path / "2").mkdir()
    (tmp_path / "2/story.en.txt").write_text("Dice are old.\n\nBy the museum.")
    kiosk = serve(None, MUSEUM)
    visitor = visit(kiosk.url, device, **options)
    a_kiosk(audit, kiosk, visitor)
    with Owned(tmp_path / "owned", WITH_CODE) as owned:
        the_settings(audit, owned, visitor.page)
    assert not audit.faults, "\n".join(f"{where}: {it}" for it, where in audit.faults.items())
    assert views_in_the_source() <= audit.seen, "add the new view to this test"


def test_a_fault_is_found(serve, visit):
    audit, page = Audit(), visit(serve().url).page
    page.evaluate("document.querySelector('nav').append(document.createElement('button'))")
    audit(page, "#board")
    assert any(fault.startswith("button-name") for fault in audit.faults)
