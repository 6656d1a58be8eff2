"""What a museum is handed, and the worksheet, as read back from their PDFs."""

import io
import random
import re
import subprocess
from collections import defaultdict
from itertools import combinations

import pdfplumber
import pytest

from firmware_host.ai import advise
from firmware_host.config import Config
from firmware_host.config.presets import build
from firmware_host.games import COCAWOUNT, CORESACHI, Phase, Throw
from firmware_host.games.cocawount.rules import Cocawount
from firmware_host.kit.banner import reader
from firmware_host.kit.cards import worksheet
from firmware_host.kit.contents import build_files
from firmware_host.kit.handover import BOARD_CASE, handover
from firmware_host.kit.handover.labels import tactile_labels
from firmware_host.kit.paper.pages import pages as set_pages
from firmware_host.kit.paper.pdf import as_pdf
from firmware_host.kit.paper.svg import as_svg
from firmware_host.views.languages import available
from tests.kit.readback import pages
from tests.support.programs import ROOT, need

pytestmark = pytest.mark.slow

CLAUSES = """402.1 402.2 402.2.1 402.2.2 402.2.3 402.2.4 402.2.5 402.3 402.3.1 402.3.2 402.4 402.5
    407.2 407.3 407.3.1 407.3.2 407.3.3 407.4 407.5 407.6 407.7 407.8""".split()  # noqa: SIM905
EVERYTHING = {"buttons.switch": 26, "clock.chip": "ds3231", "kiosk.hours": ("09:00-17:00",)}


def kiosk(settings=EVERYTHING):
    return build({"kiosk.enabled": True, **settings})


def read(sheets):
    """Return the text, with single spaces, and the rows of every table."""
    with pdfplumber.open(io.BytesIO(as_pdf(sheets))) as pdf:
        text = " ".join(page.extract_text() for page in pdf.pages)
        rows = [row for page in pdf.pages for table in page.extract_tables() for row in table]
    return " ".join(text.split()), [[" ".join((it or "").split()) for it in row] for row in rows]


def verdicts(config):
    _, rows = read(handover(config))
    return {row[0]: row[2] for row in rows if re.match(r"40\d\.", row[0])}


def test_only_a_kiosk_is_handed_over():
    handed = {"handover.pdf", "tactile-labels.pdf", "tactile-labels.svg"}
    assert handed <= build_files(kiosk()).keys()
    assert not handed & build_files(Config()).keys()


def test_the_plinth_is_drawn_to_its_figures_and_they_are_within_the_rule():
    sheets = handover(kiosk())
    figures = {row[0]: int(row[1].split()[0]) for row in read(sheets)[1] if row[-1][:4] == "407."}
    top, reach, knee_height, knee_width, knee_depth = figures.values()
    assert 685 <= knee_height <= top - 76  # the panel's box is 70 mm deep inside
    assert top <= 865
    assert knee_width >= 760
    assert reach < knee_depth <= 635
    page = pages("handover.pdf", as_pdf(sheets))[0]
    arrows = {round(14 * abs(it[1] - it[0])) for it in page.outlines if len(it) == 2}
    assert set(figures.values()) <= arrows


def test_every_clause_has_a_verdict_and_none_that_needs_hardware_is_called_met():
    found = verdicts(kiosk())
    assert [it for name in found for it in re.findall(r"40[\d.]+", name)] == CLAUSES
    assert set(found.values()) == {"Met", "Unmet", "Untried", "Does not apply"}
    for clause in ("402.2.3", "402.2.5", "402.3.2", "407.2", "407.6", "407.8, all parts"):
        assert found[clause] == "Untried"


@pytest.mark.parametrize(
    ("settings", "clause", "verdict"),
    [
        ({"speech.on_request": False}, "402.1 to 402.2.5", "Unmet"),
        ({"buttons.knob": True}, "407.6", "Unmet"),
        ({}, "402.3", "Met"),
        ({"buzzer.driver": "active"}, "402.3", "Unmet"),
        ({"speech.on_request": False}, "402.3", "Unmet"),
        ({"buzzer.pin": None, "speech.on_request": False}, "402.3", "Met"),
        ({"buzzer.pin": None}, "402.3", "Met"),
        ({"panel.driver": "ssd1309"}, "402.4", "Met"),
        ({"panel.driver": "ssd1306"}, "402.4", "Untried"),
        ({"buzzer.pin": None}, "407.5", "Met"),
        ({"buzzer.pin": None, "speech.on_request": False}, "407.5", "Unmet"),
        ({"kiosk.warning_seconds": 0}, "407.5", "Unmet"),
    ],
)
def test_the_verdicts_follow_the_config(settings, clause, verdict):
    assert verdicts(kiosk(settings))[clause] == verdict


def test_the_checklist_and_the_spares_name_only_what_this_exhibit_has():
    plain = {"speech.on_request": False, "strip.driver": "none", "kiosk.idle_seconds": 90}
    full, bare, board = (
        read(handover(kiosk(it)))[0] for it in (EVERYTHING, plain, {"preset": "tableside-board"})
    )
    for words in ("the jack", "closing time", "65 dB", "Pixels", "battery", "grille"):
        assert (words in full, words in bare) == (True, False), words
    assert "after 90 seconds" in bare
    assert ("Pixels" in board, "key caps" in board, "key caps" in full) == (False, True, False)
    for words in ("The face is dark", "The parts include a speaker"):
        assert (words in full, words in board) == (True, False), words
    assert not re.search(r"[$|#]|<!--", full + bare + board)


def test_the_boards_case_is_the_size_that_its_own_page_gives():
    assert "It is {} x {} x".format(*BOARD_CASE) in (ROOT / "hardware/case/README.md").read_text()


def test_the_braille_says_what_the_print_does_at_the_spacing_of_a_sign():
    [page] = pages("labels.svg", as_svg(tactile_labels(kiosk())))
    labels = [it for it in page.outlines if len(it) > 4]
    assert len(labels) == 9
    for outline in labels:
        xs, ys = [it.real for it in outline], [it.imag for it in outline]

        def within(at, xs=xs, ys=ys):
            return min(xs) < at.real < max(xs) and min(ys) < at.imag < max(ys)

        [words] = (word.text for word in page.words if within(word.at))
        dots = [(at, across) for at, across in page.circles if within(at)]
        assert all(1.5 <= across <= 1.6 for _, across in dots)
        assert 2.3 <= min(abs(a[0] - b[0]) for a, b in combinations(dots, 2)) <= 2.5
        cells = defaultdict(int)
        for at, _ in dots:
            cell, rest = divmod(at.real - min(xs) - 9.5 + 0.5, 6.2)
            row = round((at.imag - min(it.imag for it, _ in dots)) / 2.4)
            cells[int(cell)] |= 1 << (3 * (rest > 2) + row)
        drawn = "".join(chr(0x2800 + cells[at]) for at in range(max(cells) + 1))
        plain = re.sub("[A-Z]{2,}", lambda it: it[0].lower(), words)
        louis = [need("lou_translate"), "unicode.dis,en-ueb-g2.ctb"]
        assert drawn == subprocess.check_output(louis, input=plain, encoding="utf-8").strip("\n")


def test_there_is_no_label_for_what_is_not_fitted():
    text, _ = read([tactile_labels(kiosk({"speech.on_request": False}))])
    assert "UNDO" in text
    assert not re.search("speech|EARPHONES|SWITCH", text)


def test_the_teachers_figures_are_what_the_rules_give():
    _, rows = read(worksheet(COCAWOUNT, reader("en")))
    answers, die, turns = [row for row in rows if row[1].endswith("%")], random.Random(1), 40_000
    assert len(answers) == 3
    for stop_at, lost, total in answers:
        kept = []
        for _ in range(turns):
            gain = 0
            while gain < int(stop_at) and (face := die.randint(1, 6)) > 1:
                gain += face
            kept.append(gain if gain >= int(stop_at) else 0)
        assert 100 * kept.count(0) / turns == pytest.approx(int(lost[:-1]), abs=1.2)
        assert 10 * sum(kept) / turns == pytest.approx(int(total), abs=2)


def test_from_40_against_80_the_solver_never_stops():
    positions = (Cocawount(Phase.DECIDE, 1, (40, 80), (chip, 80)) for chip in range(42, 100))
    assert {advise(it).best for it in positions} == {Throw()}


@pytest.mark.parametrize("language", available())
def test_the_worksheet_is_one_page_and_the_answers_another(language):
    sheets = worksheet(COCAWOUNT, reader(language))
    assert len(sheets) == 2
    assert ("Guess" in read(sheets)[0]) == (language == "en")
    assert worksheet(CORESACHI, reader(language)) == []


def test_a_translation_stays_text_and_a_long_one_goes_on_to_the_next_page():
    sheets = set_pages("# Title\n\n" + "Words\n\n" * 60, translate=lambda it: f"| # {it}")
    assert len(sheets) == 2
    text, rows = read(sheets)
    assert (text.count("| # Words"), rows) == (60, [])
