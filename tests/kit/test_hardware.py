"""What is committed under hardware/."""

from reportlab import rl_config

from firmware_host.common.structs import replace
from firmware_host.config import Config, load_config
from firmware_host.games import COCAWOUNT
from firmware_host.kit.cards import card
from firmware_host.kit.contents import build_files
from firmware_host.kit.paper.pdf import as_pdf
from firmware_host.kit.wiring.diagram import diagram
from tests.kit.redraw import HARDWARE, alike, stale
from tests.support.programs import need


def test_the_drawings_are_fresh():
    need("dot")
    assert sorted(map(str, stale())) == [], "run: python -m tests.kit.redraw"


def test_no_file_is_there_twice():
    files = [path.read_bytes() for path in HARDWARE.rglob("*.*")]
    assert len(set(files)) == len(files)


def test_the_table_build_is_the_default():
    table = load_config(HARDWARE / "table/config.toml")
    assert build_files(table) == build_files(Config())


def test_a_pdf_is_stale_for_what_it_shows_and_not_for_how_it_is_packed(monkeypatch):
    sheet = card(COCAWOUNT, Config())
    old = as_pdf([sheet])
    monkeypatch.setattr(rl_config, "useA85", 1)
    assert as_pdf([sheet]) != old
    assert alike("card.pdf", old, as_pdf([sheet]))
    *rest, line = sheet.shapes
    changed = replace(sheet, shapes=[*rest, replace(line, words=line.words[:-1])])
    assert not alike("card.pdf", old, as_pdf([changed]))


def test_a_diagram_is_stale_for_its_pins_and_not_for_its_layout():
    need("dot")
    source = (HARDWARE / "pocket/wiring.yml").read_text(encoding="utf-8")
    old = diagram(source)
    assert not alike("wiring.svg", old, diagram(source.replace("ROLL, STOP", "STOP, ROLL")))
    spread = diagram(source.replace("ranksep=0.5", "ranksep=3"))
    assert spread != old
    assert alike("wiring.svg", old, spread)
