"""An owner uses the settings page of a running table, mostly on her phone."""

from contextlib import contextmanager
from functools import partial

import pytest
from PIL import Image
from playwright.sync_api import expect

from firmware_host.config.keys import SETTINGS
from tests.support.own_words import DUTCH, STORY, STORY_FILE
from tests.web.browsing import PHONE, chromium

from .owning import CODE, WITH_CODE

KIOSK = WITH_CODE + "buttons.staff = 26\nkiosk.enabled = true\n"
SAVED = "The settings are saved."


@contextmanager
def settings_page(table, **options):
    with chromium() as browser:
        page, errors = browser.new_context(**PHONE, **options).new_page(), []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(f"{table.url}owner")
        page.locator("#code").fill(CODE)
        page.locator("#code").press("Enter")
        expect(page.locator("#health")).to_be_visible()
        yield page
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert errors == []


def field(page, key):
    """Unfold the page down to a setting, and return all that belongs to it."""
    control = page.locator(f'[id="{key}"]')
    for fold in page.locator("details:not([open])", has=control).element_handles():
        fold.query_selector("summary").click()
    return page.locator(".setting", has=control)


def tap(within, *names):
    for name in names:
        within.get_by_role("button", name=name, exact=True).click()


def shown(table, key):
    groups = table.call("values")["groups"]
    fields = (it for group in groups for s in group["sections"] for it in s["settings"])
    return next(it["shown"] for it in fields if it["key"] == key)


def test_a_curator_sets_up_a_kiosk_without_typing_any_syntax(start, tmp_path):
    table = start()
    Image.linear_gradient("L").save(tmp_path / "logo.png")
    (tmp_path / "logo.svg").write_text("<svg/>")
    with settings_page(table) as page:
        page.get_by_label("Title", exact=True).fill("Dice")
        logo = field(page, "look.logo")
        logo.locator("input").set_input_files(tmp_path / "logo.svg")
        expect(logo).to_contain_text("Save it as a PNG first")
        logo.locator("input").set_input_files(tmp_path / "logo.png")
        expect(logo.locator("canvas")).to_have_count(2)
        expect(logo).not_to_contain_text("Save it as a PNG first")
        assert table.settings == []

        page.get_by_label("Kiosk mode").check()
        tap(code := field(page, "kiosk.code"), "ROLL", "NEXT")
        tap(page, "Check and save")
        expect(code).to_contain_text("Visitors could guess this.")
        tap(code, *["ROLL", "NEXT"] * 3, "STOP", "Delete the last")
        expect(code.locator("kbd")).to_have_text(["Hold UNDO", *["ROLL", "NEXT"] * 4])

        tap(names := field(page, "seats.names"), "+ Add", "+ Add", "+ Add")
        names.get_by_label("Seat 2").fill("Bo")
        tap(hours := field(page, "kiosk.hours"), "+ Add")
        hours.get_by_label("Mon").uncheck()
        hours.get_by_label("Opens at").fill("09:30")
        hours.get_by_label("Closes at").fill("00:00")
        tap(closed := field(page, "kiosk.closed"), "+ Add")
        tap(page, "Check and save")
        expect(closed).to_contain_text("Choose a date")
        closed.get_by_label("First day").fill("2027-12-24")
        closed.get_by_label("Last day").fill("2028-01-02")
        closed.get_by_label("Every year").check()
        tap(special := field(page, "kiosk.special_hours"), "+ Add")
        special.get_by_label("First day").fill("2027-05-15")
        tap(invitation := field(page, "look.invitation"), "+ Add")
        invitation.locator("input").fill("Spiel mit!")
        invitation.locator("select").select_option("Deutsch")
        field(page, "look.background").locator("[type=color]").fill("#7a1f2b")
        field(page, "kiosk.games").get_by_label("Coresachi").check()
        page.get_by_role("button", name="Check and save").dblclick()
        expect(page.get_by_role("status")).to_contain_text(SAVED)
        expect(page.get_by_label("Title", exact=True)).to_have_value("Dice")
        expect(closed.get_by_label("Every year")).to_be_checked()
        expect(logo.locator("canvas")).to_have_count(2)
    (upload,) = table.state_dir.glob("files/*")
    assert set(table.settings) == {
        'look.title = "Dice"',
        f'look.logo = "files/{upload.name}"',
        "kiosk.enabled = true",
        'kiosk.code = ["roll", "next", "roll", "next", "roll", "next", "roll", "next"]',
        'seats.names = ["Seat 1", "Bo"]',
        'kiosk.hours = ["tue,wed,thu,fri 09:30-24:00"]',
        'kiosk.closed = ["12-24..01-02"]',
        'kiosk.special_hours = ["2027-05-15 10:00-17:00"]',
        'look.invitation = ["de: Spiel mit!"]',
        'look.background = "#7a1f2b"',
        'kiosk.games = ["coresachi"]',
    }
    table.cable.greet()
    table.do("HOLD UNDO")
    for button in ["ROLL", "NEXT"] * 4:
        table.ask(f"PRESS {button}")  # the game that they begin may refuse one
    assert table.state()["mode"] == "service"


def test_edits_outlast_a_restart_and_one_without_effect_says_so(start, helper):
    table, why = start(helper=helper.path), "This has no effect until “Kiosk mode” is switched on."
    with settings_page(table, timezone_id="Asia/Tokyo") as page:
        labels = page.locator(".setting .label").evaluate_all("it => it.map(x => x.htmlFor)")
        assert set(labels) == set(SETTINGS)
        tap(hours := field(page, "kiosk.hours"), "+ Add")
        expect(hours).to_contain_text(why)
        field(page, "clock.zone")
        page.get_by_role("button", name="Take the time").click()
        expect(page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
        assert helper.actions.count("set_clock") == 1
        expect(page.locator("#unsaved-count")).to_have_text("1 change")
        expect(hours.get_by_label("Opens at")).to_have_value("10:00")
        tap(page, "Check and save")
        expect(page.get_by_role("status")).to_have_text(f"{SAVED}\nWeekly hours: {why}")


def test_the_page_speaks_german_leads_to_the_report_and_says_that_it_is_closed(start):
    table = start(KIOSK)
    table.do("SLEEP")
    with settings_page(table, locale="de-AT") as page:
        expect(page.locator("#health")).to_contain_text("Geschlossen")
        with page.expect_popup() as report:
            page.get_by_role("link", name="Besucherbericht").click()
        expect(report.value.locator("html")).to_have_attribute("lang", "de")
        (seats := field(page, "kiosk.seats")).get_by_label("Höchstzahl der Spieler").fill("9")
        tap(page, "Prüfen und speichern")
        expect(seats).to_contain_text("Gib eine Zahl von 2 bis 7 an.")
        page.get_by_label("Sprache dieser Seite").select_option("Français")
        expect(page.get_by_label("Nombre maximal de joueurs")).to_have_value("9")


def test_after_a_change_of_panel_the_phone_says_to_look_at_the_table(start):
    table = start().log_in()
    table.change({"panel.rotation": 180})
    assert table.question("do the buttons work")["text"].startswith("Look at the table")
    table.answer("do the buttons work")
    table.call("do/set-up", {})
    table.answer("Press the button for")
    assert table.question("Can you read this?")["text"].startswith("Look at the table")


@pytest.mark.parametrize("wanted", ["de", "en"])
def test_the_language_saved_here_replaces_the_one_picked_at_the_table(start, wanted):
    table = start().log_in()
    table.do("NEW cocawount 2", "HOLD UNDO")
    table.go_to("English").press("BACK STOP")
    assert shown(table, "table.language") == table.call("languages")["own"] == "fr"
    table.change({"table.language": wanted})
    assert shown(table, "table.language") == table.call("languages")["own"] == wanted


def test_speech_and_names_saved_here_replace_those_picked_at_the_table(start):
    table = start().log_in()
    table.do("NEW cocawount 2", "NAMES Cy, Di", "HOLD UNDO")
    table.go_to("Self-test").press("NEXT FORWARD STOP")
    assert (shown(table, "speech.enabled"), shown(table, "seats.names")[:2]) == (True, ["Cy", "Di"])
    table.change({"speech.enabled": False, "seats.names": ["Ana"]})
    assert (shown(table, "speech.enabled"), shown(table, "seats.names")) == (False, ["Ana"])


def test_a_save_keeps_a_visitors_language(start):
    table = start(KIOSK).log_in()
    table.press("ROLL").go_to("English").press("FORWARD").shows("Deutsch")
    table.do("NEW cocawount 2")
    table.change({"history.keep_days": 30})  # which takes two restarts
    table.page_state(lambda state: state["news"] == SAVED)
    table.cable.greet()
    table.do("HOLD UNDO")
    table.shows("Spieler")


def test_a_chosen_file_is_checked_at_once_and_only_the_last_one_waits_on_the_card(start):
    table = start().log_in()
    for route in "files/web.token_file", "files/web.token_file?draft":
        status, answer = table.request(f"settings/{route}", b"short")
        assert (status, "12 to 200" in answer["faults"]["web.token_file"]) == (422, True)
    for secret in b"the-first-secret", b"the-second-secret":
        path = table.call("files/web.token_file?draft", secret)["value"]
        assert [str(it) for it in table.state_dir.glob("files/*")] == [path]
    assert table.settings == []


def test_nothing_moves_under_a_finger_and_a_double_tap_removes_one_row(start):
    with settings_page(start(KIOSK + 'seats.names = ["Ana", "Bo", "Cy"]')) as page:
        names = field(page, "seats.names")
        names.get_by_role("button", name="Remove").first.dblclick()
        expect(names.get_by_role("button", name="Remove")).to_have_count(2)
        key = field(page, "kiosk.code").get_by_role("button", name="FORWARD", exact=True)
        key.click()
        place = key.bounding_box()
        for _ in range(9):
            key.click()
        assert key.bounding_box() == place


def test_a_curator_fetches_a_catalogue_hands_it_back_and_adds_a_story(start, tmp_path):
    table = start(KIOSK)
    (tmp_path / "nl.po").write_text('msgid "On"\nmsgstr "Aan')
    (tmp_path / "nl (1).po").write_text(DUTCH)
    (tmp_path / "story.nl.txt").write_text(STORY_FILE)
    with settings_page(table) as page:
        tap(catalogues := field(page, "table.catalogues"), "+ Add")
        page.get_by_label("A catalogue to translate").fill("nl")
        with page.expect_download() as download:
            tap(page, "Save the catalogue")
        assert download.value.suggested_filename == "nl.po"
        assert "Language: nl" in download.value.path().read_text()
        catalogues.locator("input").set_input_files(tmp_path / "nl.po")
        expect(catalogues).to_contain_text("This file cannot be used. nl.po: line 2")
        catalogues.locator("input").set_input_files(tmp_path / "nl (1).po")
        expect(catalogues).to_contain_text("Missing: Your turn")
        tap(stories := field(page, "look.stories"), "+ Add")
        stories.locator("input").set_input_files(tmp_path / "story.nl.txt")
        expect(stories).to_contain_text(STORY[1])
        tap(page, "Check and save")
        expect(page.locator("#message")).to_contain_text(SAVED, timeout=30_000)
        expect(stories).to_contain_text(STORY[1])
        page.get_by_label("Language of the table").select_option(label="Nederlands")
        tap(offered := field(page, "kiosk.languages"), "+ Add")
        offered.locator("select").select_option(label="Nederlands")
        table.log_in().restarted(lambda: tap(page, "Check and save"))
        page.goto(table.url)
        expect(page.locator("#own-story p")).to_have_text(STORY)
        expect(page.locator("#own-story")).to_be_visible()
        expect(page.locator("#language-picker")).to_be_hidden()


def test_an_upload_replaces_its_own_language_and_a_region_is_a_code_to_the_browser(start):
    table = start().log_in()
    for route, text in ("", DUTCH), ("?name=pt-br.po", DUTCH), ("?name=../nl.po", DUTCH + "\n"):
        table.restarted(partial(table.call, f"files/table.catalogues{route}", text.encode()))
    names = [path.partition("files/")[2][17:] for path in shown(table, "table.catalogues")]
    assert names == ["pt-br.po", "..nl.po"]
    status, answer = table.request("settings/files/look.stories?name=de.txt", b"x" * 1501)
    assert (status, "de.txt: line 1" in answer["error"]) == (422, True)
    table.change({"table.language": "pt_BR"})
    status, answer = table.request("settings/values", {"table.catalogues": []})
    assert (status, "no catalogue for" in answer["error"]) == (422, True)
    with settings_page(table) as page:
        expect(page.locator("html")).to_have_attribute("lang", "pt-BR")
        page.goto(table.url)
        expect(page.locator("#open-help")).to_have_text("Zo speel je")
