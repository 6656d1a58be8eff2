"""A month's report, as the table serves it."""

import time
from datetime import date, timedelta

from playwright.sync_api import expect

from tests.support.stores import save_counts
from tests.web.browsing import PHONE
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
