"""A museum's own look in the config: its words, colours, logo and the sites that may frame it."""

import os
import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageFile

from firmware_host.cli.main import main
from firmware_host.config import ConfigError, load_config
from firmware_host.config.look import invitation_in
from firmware_host.imaging.contrast import contrast, readable_on, with_contrast
from firmware_host.imaging.logo import on_background, read_logo, to_one_bit
from firmware_host.system.known_choices import KNOWN
from tests.support import logos

colours = st.binary(min_size=3, max_size=3).map(lambda levels: "#" + levels.hex())


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "config.toml").write_text(text, "utf-8")
        return load_config(tmp_path / "config.toml", known=KNOWN)

    return read


def png_that_claims(width, height):
    def chunk(content):
        return (
            struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))
        )

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(bytes(99)))


@pytest.mark.parametrize("name", logos.SAVED)
def test_however_a_logo_was_saved_the_panel_lights_the_same_shape(tmp_path, name):
    shape = to_one_bit(read_logo(str(logos.saved(tmp_path, name))), (100, 50)).convert("L")
    wanted = logos.drawn().getchannel("A").crop((100, 50, 500, 250)).resize((100, 50), 0)
    assert shape.size == wanted.size
    assert sum(a != b for a, b in zip(shape.tobytes(), wanted.tobytes(), strict=True)) < 100


@pytest.mark.parametrize("name", ["cmyk.jpg", "cmyk.tif", "turned.jpg", "palette.png"])
def test_a_logo_keeps_its_colour_and_loses_its_metadata(tmp_path, name):
    logo = read_logo(str(logos.saved(tmp_path, name)))
    assert logo.getpixel((50, 50)) == pytest.approx(logos.NAVY, abs=6)
    assert logo.info == {}


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (2, 3000)])
@pytest.mark.parametrize("colour", ["black", "white"])
def test_a_logo_of_one_colour_and_any_shape_shows(tmp_path, size, colour):
    Image.new("RGB", size, colour).save(tmp_path / "logo.png")
    assert to_one_bit(read_logo(str(tmp_path / "logo.png")), (100, 50)).getbbox()


@pytest.mark.parametrize(
    ("name", "ground", "corner"),
    [
        ("transparent.png", "#10303a", logos.WHITE),
        ("transparent.png", "#ffffff", logos.CLEAR),
        ("white-on-transparent.png", "#ffffff", (0, 0, 0, 255)),
        ("white-on-transparent.png", "#10303a", logos.CLEAR),
        ("lettering-on-a-badge.png", "#ffffff", logos.CLEAR),
    ],
)
def test_a_logo_gets_a_plate_only_where_it_would_be_lost(tmp_path, name, ground, corner):
    logo = on_background(read_logo(str(logos.saved(tmp_path, name))), ground)
    assert logo.getpixel((0, 0)) == corner


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is not a picture"),
        (b"<html><script>alert(1)</script>", "is not a picture"),
        (b'<?xml version="1.0"?><svg/>', "is a drawing, not a picture; save it as a PNG"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n", "is a drawing"),
        (png_that_claims(600, 300), "is cut short or damaged"),
        (None, "cannot be read: No such file"),
    ],
)
def test_the_config_command_refuses_what_is_no_picture(tmp_path, capsys, content, cause):
    (tmp_path / "config.toml").write_text('[look]\nlogo = "logo.png"')
    if content is not None:
        (tmp_path / "logo.png").write_bytes(content)
    assert main(["config", str(tmp_path / "config.toml")]) == 1
    assert f'config.toml:2: look.logo: "logo.png" {cause}' in capsys.readouterr().err


@pytest.mark.parametrize("side", [5001, 12_000, 100_000])
def test_too_many_pixels_are_refused_before_any_is_decoded(tmp_path, read, monkeypatch, side):
    (tmp_path / "logo.png").write_bytes(png_that_claims(side, side))
    monkeypatch.delattr(ImageFile.ImageFile, "load")
    with pytest.raises(ConfigError, match="has over 25 million pixels"):
        read('[look]\nlogo = "logo.png"')


def test_a_huge_file_a_pipe_and_a_blank_picture_are_refused(tmp_path, read):
    os.truncate(logos.saved(tmp_path), 10**7 + 1)
    os.mkfifo(tmp_path / "pipe")
    Image.new("RGBA", (9, 9)).save(tmp_path / "blank.png")
    causes = {"transparent.png": "is over 10 MB", "pipe": "is not a file", "blank.png": "is blank"}
    for name, cause in causes.items():
        with pytest.raises(ConfigError, match=cause):
            read(f'[look]\nlogo = "{name}"')


def test_a_bad_logo_from_the_settings_page_costs_only_itself(tmp_path):
    (tmp_path / "settings.toml").write_text('look.logo = "gone.png"\nlook.title = "Off"')
    faults = []
    look = load_config(state=tmp_path, on_fault=faults.append).look
    assert (look.logo, look.title, len(faults)) == (None, "Off", 1)


def test_an_invitation_is_for_its_language_or_for_any(read):
    look = read('[look]\ninvitation = ["New: come, play!", "DE: Spiel mit!"]').look
    assert invitation_in(look, "de") == "Spiel mit!"
    assert invitation_in(look, "fr") == "New: come, play!"
    assert read("[look]\ninvitation = Come, and play").look.invitation == ("Come, and play",)


@pytest.mark.parametrize("typed", ["#000080", "000080", "Navy", "rgb(0, 0, 128)"])
def test_a_colour_is_read_as_a_style_guide_writes_it(read, typed):
    assert read(f'[look]\naccent = "{typed}"').look.accent == "#000080"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f'look.title = "{"a" * 61}"', "has 61 characters; shorten it to 60"),
        (f'look.invitation = "{"a" * 101}"', "shorten it to 100"),
        ('look.invitation = ["Play", "Spiel"]', "two are for one language"),
        ('look.invitation = "ge: Spiel"', '"ge" is not a choice'),
        ('look.accent = "red; color: blue"', "is not a colour"),
        ('look.accent = "#11223344"', "is not a colour"),
        ("look.background = #7a1f2b", "in quotes if it begins with #"),
        ('kiosk.title = "Dice"', r"Put title under \[look\]"),
        *(
            (f'web.frame_origins = ["{origin}"]', "is not a site")
            for origin in ("*", "https:", "https://*.example.org", "example.org", "http://a b")
        ),
        ('web.frame_origins = ["http://a; script-src *"]', "is not a site"),
        ('web.frame_origins = ["http://me:secret@a"]', "is not a site"),
    ],
)
def test_a_wrong_value_is_named_with_its_cause(read, line, cause):
    with pytest.raises(ConfigError, match=cause):
        read(line)


def test_an_address_from_a_browsers_bar_stands_for_its_site(read):
    web = read('web.frame_origins = "HTTP://Home.local:8123/lovelace/0, https://wü.example/"').web
    assert web.frame_origins == ("http://home.local:8123", "https://xn--w-eha.example")


def test_contrast_has_wcags_own_values():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.01)
    assert with_contrast("#ffd700", "#000080") == "#ffd700"


@given(colours, colours)
def test_any_colour_is_made_readable_on_any_other(colour, ground):
    assert contrast(with_contrast(colour, ground), ground) >= 4.5
    assert contrast(readable_on(ground), ground) >= 4.5
