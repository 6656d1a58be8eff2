"""The parts list and the control panel."""

import re
from itertools import combinations
from pathlib import Path

import pytest

from firmware_host.kit.components import COLOURS, SCREENS
from tests.kit.readback import nearest, pages, rows
from tests.support.programs import ROOT

UNLIT = '[strip]\ndriver = "none"\n'
KIOSK = UNLIT + '[kiosk]\nenabled = true\n[buttons]\nstaff = 16\n[panel]\ndriver = "ssd1309"'
NAMES = ["<b>&amp;</b>", "a|b *c*", "[x](y) \\N", "Ł Dvořák", "美咲"]
NAMED = f"{UNLIT}[leds]\nseats = [4, 24, 25, 13, 19]\n[seats]\nnames = {NAMES}".replace(
    "\\\\", "\\"
)


def parts(files):
    return {part: (quantity, words) for quantity, part, words in rows(files["parts.md"])}


def test_the_supply_is_sized_for_full_white_whatever_the_cap(kit_for):
    listed = parts(kit_for(""))
    assert listed["Pixel, on a string"][0] == "101"
    assert "5 V, 8 A" in listed["Power supply for the lights"][1]
    assert (listed["Fuse"][0], listed["Fuse"][1][:3], listed["Resistor"][0]) == ("2", "4 A", "2")


def test_a_longer_string_gets_more_power_and_more_feeds(kit_for):
    listed = parts(kit_for('[strip]\ndriver = "adalight"\nport = "/dev/ttyUSB0"\noffset = 99'))
    assert "5 V, 15 A" in listed["Power supply for the lights"][1]
    assert (listed["Pixel, on a string"][0], listed["Fuse"][0]) == ("200", "4")
    assert "LED controller" in listed


def test_a_ready_made_board_needs_no_wire_and_no_template(kit_for):
    files = kit_for('preset = "waveshare-hat"')
    assert set(files) == {"parts.md", "header.md", "wiring.yml"}
    assert "Waveshare" in parts(files)["OLED board with buttons"][1]
    assert not {"Screen", "Jumper lead", "Resistor", "Buzzer"} & set(parts(files))


@pytest.mark.parametrize("toml", [UNLIT, KIOSK], ids=["table", "kiosk"])
def test_the_panel_has_a_hole_for_each_button_on_the_list(kit_for, toml):
    files = kit_for(toml)
    (template,), (face,) = (pages(".pdf", files[f"panel-{n}.pdf"]) for n in ("template", "face"))
    assert template.rulers() == face.rulers() == [pytest.approx(100, abs=0.01)]
    places, kinds = {}, {}
    for kind, (_, words) in parts(files).items():
        if "momentary" in words:
            diameter = int(words.split(" mm hole")[0].split()[-1])
            for name in words.split(":")[0].split(", "):
                (caption,) = (word for word in template.words if word.text == f"{name},")
                (label,) = (word for word in face.words if word.text == name)
                places[name], kinds[name] = nearest(template.holes(diameter), caption.at), kind
                assert nearest(face.holes(diameter), label.at) == pytest.approx(places[name])
    assert len(places) == 6
    assert min(abs(a - b) for a, b in combinations(places.values(), 2)) > 45
    assert (places["STOP"] - places["ROLL"]).real > 150
    assert "round" in kinds["ROLL"]
    assert "square" in kinds["STOP"]


@pytest.mark.parametrize("driver", SCREENS)
def test_the_template_has_the_screens_four_mounting_holes(kit_for, driver):
    (template,) = pages(
        ".pdf", kit_for(f"{UNLIT}[panel]\ndriver = '{driver}'")["panel-template.pdf"]
    )
    holes = template.holes(SCREENS[driver].hole)
    across, down = ([getattr(at, part) for at in holes] for part in ("real", "imag"))
    assert len(holes) == 4
    spans = max(across) - min(across), max(down) - min(down)
    assert spans == pytest.approx(SCREENS[driver].holes, abs=0.02)


def test_roll_and_stop_have_the_colours_that_they_have_on_the_page():
    styles = "".join(map(Path.read_text, (ROOT / "firmware_host/remote/web").rglob("*.css")))
    for name, colour in COLOURS.items():
        assert re.search(rf'\[data-button="{name}"\] {{\s*--face: {colour};', styles)


def test_rgbw_pixels_get_a_larger_supply_and_wled_its_hint(kit_for):
    listed = parts(kit_for('[strip]\ndriver = "ddp"\nhost = "wled.local"\norder = "rgbw"'))
    assert "SK6812" in listed["Pixel, on a string"][1]
    assert "5 V, 11 A" in listed["Power supply for the lights"][1]
    assert "Force max brightness" in listed["LED controller"][1]


def test_seat_names_stay_text(kit_for):
    files = kit_for(NAMED)
    (face,) = pages(".pdf", files["panel-face.pdf"])
    printed = " ".join(word.text for word in face.words)
    assert (
        "Seat 1 <b>&amp;</b> Seat 2 a|b *c* Seat 3 [x](y) \\N Seat 4 Ł Dvořák Seat 5 Cut" in printed
    )
    listed = files["parts.md"].decode()
    assert r"1 (&#60;b&#62;&#38;amp;&#60;/b&#62;) red, 2 (a&#124;b \*c\*) blue" in listed
    assert r"3 (\[x\](y) \\N) white, 4 (Ł Dvořák) magenta, 5 (美咲) green" in listed
    assert b"<b>" not in files["wiring.yml"] + files["panel-template.svg"]
