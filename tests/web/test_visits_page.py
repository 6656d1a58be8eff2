"""A month's report, as the table serves it."""

import socket
import time
from datetime import date, timedelta

from playwright.sync_api import expect

from firmware_host.journal.count_names import marked_inherited
from firmware_host.table.commands.device import SetLanguage
from firmware_host.visits import UNDATED
from tests.support.daemon_process import eventually
from tests.support.stores import save_counts
from tests.web.browsing import PHONE
from tests.web.serving import INVITING
from tests.web.sockets import get


def test_the_statistics_lead_to_the_report_its_charts_and_its_csv(serve, visit, tmp_path):
    day = date.today().replace(day=1) - timedelta(1)
    save_counts(tmp_path, {str(day): {"visits:all": 4, "visits:09": 4, "seconds:visiting": 500}})
    table = serve()
    table.press("next")
    visitor = visit(table.url + "#statistics", PHONE)
    visitor.touch(visitor.link("Monthly report"))
    expect(visitor("h1")).to_have_text(f"Visits in {time.strftime('%Y-%m')}")
    expect(visitor("dd").first).to_have_text("1")
    visitor.touch(visitor.link(f"← {day:%Y-%m}"))
    expect(visitor("dd")).to_have_text(["4", "0", "0", "2 min 5 s", "-", "0 min"])
    expect(visitor("rect:not([height='0.0']) title")).to_have_text([f"{day}: 4", "09:00: 4"])
    expect(visitor("rect").first).to_have_css("fill", "rgb(20, 96, 106)")
    assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    icon = visitor("link[rel=icon]").evaluate("link => new URL(link.href).pathname")
    assert get(table.url, icon).status == 200
    assert f";{day};4;500;" in get(table.url, f"/visits/{day:%Y-%m}.csv?excel").text
    assert get(table.url, "/visits/2027-13.html").status == 404


def test_a_kiosks_service_menu_leads_to_the_report_under_the_museums_title(serve, visit):
    table = serve(None, f'kiosk.enabled = true\nlook.title = "<b>Dice</b> & Co"\n{INVITING}')
    table.press("staff")
    table.go_to("Monthly report").press("roll")
    code = eventually(lambda: table.table.scene.code)
    assert (code.link, code.words) == (f"http://{code.address}", ())
    visitor = visit(table.url, PHONE)
    visitor.page.goto(code.link)
    expect(visitor("h1")).to_have_text(f"<b>Dice</b> & Co Visits in {time.strftime('%Y-%m')}")
    expect(visitor("body")).not_to_contain_text(socket.gethostname())
    assert table.table.phones == ()


def test_the_report_says_what_it_leaves_out(serve, visit, tmp_path):
    theirs = marked_inherited({"visits:all": 5, "games_started": 6})
    undated = {"visits:all": 2, "games_started": 3}
    save_counts(tmp_path, {"2026-03-09": theirs | {"visits:all": 6}, UNDATED: undated})
    visitor = visit(url := serve().url, PHONE)
    visitor.page.goto(f"{url}visits/2026-03.html")
    notes = ["begin on 2026-03-09", "Visits: 2. Games: 3.", "another table's backup. Games: 6."]
    expect(visitor(".note")).to_contain_text(notes)
    expect(visitor("dd").first).to_have_text("1")
    visitor.touch(visitor.link("Include them"))
    expect(visitor("dd").first).to_have_text("6")
    expect(visitor("nav a").nth(3)).to_have_attribute("href", "2026-03.csv?inherited")
    visitor.touch(visitor.link("← 2026-02"))
    expect(visitor(".note").first).to_have_text("Nothing was counted in this month.")


def test_the_report_is_in_the_language_that_was_chosen_at_the_table(serve):
    table = serve()
    table.send(SetLanguage("de"))
    assert 'lang="de"' in get(table.url, "/visits/current.html").text
