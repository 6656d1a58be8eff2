"""The boards, the lights template and the cards, measured as they would be on paper."""

import cmath
import io
import json
import math
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pdfplumber
import pytest

from firmware_host.config import Config
from firmware_host.config.schema import SeatsConfig
from tests.kit.readback import MM, nearest, pages, rows
from tests.kit.redraw import game_files

pytestmark = pytest.mark.slow  # these render PDFs and read them back

SPACES = {"cocawount": range(101), "coresachi": range(1, 90)}
FIRST_PIXEL = {"cocawount": 0, "coresachi": 5}
WAY_UP = {"cocawount": 1, "coresachi": -1}  # -1 is half a turn
CENTRE = 260 + 260j
# Read from hardware/print/lights-template.pdf as released at f0203c6. Bases are drilled to it.
DRILLED = json.loads(Path(__file__).with_name("drilled_base.json").read_text(encoding="utf-8"))
HOLES, PEGS = ([complex(*at) for at in DRILLED[part]] for part in ("pixels", "pegs"))
STARTS = {
    "2P": {10},
    "3P": {6, 13},
    "4P": {5, 10, 15},
    "5P": {4, 8, 12, 16},
    "6P": {3, 7, 10, 13, 17},
    "7P": {3, 6, 9, 11, 14, 17},
}
each_game = pytest.mark.parametrize("game", SPACES)
each_ink = pytest.mark.parametrize("ink", ["", "-low-ink"])
each_format = pytest.mark.parametrize("kind", ["pdf", "svg"])


def numbers(page, least=6):
    """Where each large number is; the small ones belong to the notes and the ruler."""
    found = [word for word in page.words if word.text.isdigit() and word.size > least]
    assert len(found) == len({word.text for word in found}), "a number is there twice"
    return {int(word.text): word.at for word in found}


def slice_at(offset):
    """The nearest twentieth of a turn, clockwise from twelve."""
    return round(cmath.phase(offset * 1j) / math.tau * 20) % 20


def tile_round(page, at):
    """The tile that a point is on. No other shape has so many corners."""

    def turns(outline):
        return sum(cmath.phase((b - at) / (a - at)) for a, b in pairwise([*outline, outline[0]]))

    (tile,) = (it for it in page.outlines if len(it) > 40 and abs(turns(it)) > math.pi)
    return tile


def room(outline, at):
    """The distance from a point to the nearest edge of an outline."""
    edges = [(a, b - a) for a, b in pairwise([*outline, outline[0]]) if a != b]
    return min(abs(a + run * min(max(((at - a) / run).real, 0), 1) - at) for a, run in edges)


def picture(content, dpi=50):
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        return pdf.pages[0].to_image(dpi, antialias=True).original.convert("RGB")


def ink_on(name):
    """The mean of cyan, magenta and yellow, as a share of a page that is solid black."""
    return 1 - np.asarray(picture(game_files(Config())[name])).mean() / 255


def pixels(template):
    holes = template.holes(12)
    labels = [word for word in template.words if word.text.isdigit() and 4.3 < word.size < 4.5]
    assert len(holes) == len(labels) == 101
    return {int(word.text): nearest(holes, word.at) for word in labels}


def template(files, kind="svg"):
    return pages(f".{kind}", files[f"lights-template.{kind}"])[0]


@each_game
@each_format
def test_every_space_is_numbered_in_its_slice_on_a_clockwise_spiral(printed, game, kind):
    (page,) = printed(f"{game}-board.{kind}")
    spaces = numbers(page)
    assert sorted(spaces) == list(SPACES[game])
    for space, at in spaces.items():
        assert slice_at(WAY_UP[game] * (at - CENTRE)) == (space + FIRST_PIXEL[game]) % 20
    radii = [abs(spaces[space] - CENTRE) for space in SPACES[game]]
    assert all(outer > inner for outer, inner in pairwise(radii))


@each_game
@each_format
def test_the_small_board_has_every_space_and_fits_either_paper(printed, game, kind):
    (page,) = printed(f"{game}-board-small.{kind}")
    spaces = numbers(page, least=3)
    assert sorted(spaces) == list(SPACES[game])
    centre, _ = max(page.circles, key=lambda circle: circle[1])
    for space, at in spaces.items():
        assert slice_at(WAY_UP[game] * (at - centre)) == (space + FIRST_PIXEL[game]) % 20
    assert page.size == pytest.approx(210 + 279.4j, abs=0.01)
    assert not page.holes(6 * 0.38), "it has no lights"


@each_format
def test_the_template_is_that_of_the_bases_already_drilled(kit_for, kind):
    base = template(kit_for(""), kind)
    assert pixels(base) == pytest.approx(dict(enumerate(HOLES)), abs=0.02)
    assert base.holes(6) == pytest.approx(PEGS, abs=0.02)


@each_game
@each_ink
@each_format
def test_each_space_holds_its_own_light_on_a_base_already_drilled(printed, game, ink, kind):
    (page,) = printed(f"{game}-board{ink}.{kind}")
    spaces, windows = numbers(page), page.holes(6)
    holes, pegs = ([CENTRE + WAY_UP[game] * (at - CENTRE) for at in it] for it in (HOLES, PEGS))
    assert sorted(spaces) == list(SPACES[game])
    assert len(windows) == len(holes + pegs) == 105
    assert max(abs(nearest(windows, at) - at) for at in holes + pegs) < 0.05
    for space, at in spaces.items():
        hole, tile = holes[space + FIRST_PIXEL[game]], tile_round(page, at)
        assert abs(nearest(windows, at) - hole) < 0.05
        assert nearest(spaces.values(), hole) == at
        assert tile_round(page, hole) == tile
        assert room(tile, hole) > 6, "the whole 12 mm pixel glows within the tile"
        assert room(tile, at) > 9, "an 18 mm piece fits"
        assert abs(hole - at) > 9 + 3, "and leaves the window uncovered"
    (edge,) = (word.at for word in page.words if "outermost" in word.text)
    assert abs(edge.imag - holes[0].imag) < 15


@pytest.mark.parametrize("board", ["board", "board-small", "board-folded"])
def test_forward_is_to_the_right_at_45_and_every_tile_points_there(printed, board):
    (page,) = printed(f"coresachi-{board}.svg")
    spaces = numbers(page, least=4.5)
    assert sorted(spaces) == list(SPACES["coresachi"])
    assert all(spaces[space].real < spaces[space + 1].real for space in range(41, 49))
    for space in set(spaces) - {45}:
        tile = tile_round(page, spaces[space])
        inwards = spaces[space + (1 if space < 45 else -1)]
        # Of the two ends, the one nearer to 45 sticks out beyond its corners.
        ends = [(tile[at], (tile[at - 1] + tile[at + 1]) / 2) for at in (0, len(tile) // 2)]
        tip, corners = min(ends, key=lambda end: abs(end[0] - inwards))
        assert abs(tip - inwards) < abs(corners - inwards)


def test_the_folded_board_takes_the_large_pieces_and_has_45_between_the_coins(printed):
    (page,) = printed("coresachi-board-folded.svg")
    spaces = numbers(page, least=8)
    assert page.size == pytest.approx(279.4 + 210j, abs=0.01)
    for space, at in spaces.items():
        assert (at + spaces[90 - space]) / 2 == pytest.approx(spaces[45], abs=0.05)
        assert room(tile_round(page, at), at) > 8.75


@pytest.mark.parametrize(
    "board",
    [f"{game}-board{size}" for game in SPACES for size in ("", "-small")]
    + ["coresachi-board-folded"],
)
def test_a_low_ink_board_has_the_same_words_for_much_less_ink(printed, board):
    assert printed(f"{board}-low-ink.svg")[0].words == printed(f"{board}.svg")[0].words
    low, full = ink_on(f"{board}-low-ink.pdf"), ink_on(f"{board}.pdf")
    print(f"{board}: {low:.1%} against {full:.1%}")
    assert low < 0.12
    assert low < 0.5 * full


@pytest.mark.parametrize(("game", "faces", "discs"), [("cocawount", 3, 7), ("coresachi", 2, 2)])
def test_each_piece_has_its_seats_number_on_its_seats_colour(game, faces, discs):
    colours = ["#102030", "#ffff00", "#ffffff", "#ff0000", "#00ff00", "#0000ff", "#ff00ff"]
    content = game_files(Config(seats=SeatsConfig(colours=tuple(colours))))[f"{game}-pieces.pdf"]
    (page,), image = pages(".pdf", content), picture(content, 254)  # ten pixels to a millimetre
    assert len(page.holes(18)) == len(page.holes(18 * 0.48)) == discs
    assert page.rulers() == [pytest.approx(100, abs=0.01)]
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        digits = [char for char in pdf.pages[0].chars if "Bold" in char["fontname"]]
    for seat, colour in enumerate(colours, 1):
        own = [char for char in digits if char["text"] == str(seat)]
        assert len(own) == 2 * faces
        for char in own:
            beside = 10 * MM * (char["x0"] - 1), 10 * MM * (char["top"] + char["bottom"]) / 2
            assert "#" + bytes(image.getpixel(beside)).hex() == colour


@pytest.mark.parametrize(
    ("strip", "expected"),
    [
        ("", {0: 0, 1: 1, 100: 100}),
        ("reversed = true\noffset = 3", {0: 103, 1: 102, 100: 3}),
        ('layout = "spokes"', {0: 0, 20: 1, 100: 5, 81: 6, 1: 10, 2: 11}),
    ],
)
def test_the_template_follows_the_pixel_map_within_the_pitch(printed, kit_for, strip, expected):
    files = kit_for(f"[strip]\n{strip}" if strip else "")
    holes, spaces = pixels(template(files)), numbers(printed("cocawount-board.svg")[0])
    for space, pixel in expected.items():
        assert nearest(holes.values(), spaces[space]) == holes[pixel]
    assert max(abs(holes[a] - holes[b]) for a, b in pairwise(sorted(holes))) < 100
    assert min(abs(a - b) for a, b in combinations(holes.values(), 2)) > 20
    assert "100 mm or more apart" in files["parts.md"].decode()


def test_a_map_that_jumps_about_asks_for_a_longer_pitch(kit_for):
    files = kit_for(f"[strip]\nmap = {[0, 10, *range(2, 10), 1, *range(11, 101)]}")
    holes = pixels(template(files))
    (string,) = (row for row in rows(files["parts.md"]) if row[1].startswith("Pixel"))
    pitch = int(string[2].split(" mm or more")[0].split()[-1])
    assert pitch > max(abs(holes[n] - holes[n + 1]) for n in range(100)) > 400


def test_the_starting_spaces_are_marked_for_each_number_of_players(printed):
    (page,) = printed("cocawount-board.pdf")
    spaces = {space: at for space, at in numbers(page).items() if space < 20}
    marked = {}
    for word in page.words:
        if word.text in (*STARTS, "START") and abs(word.at - CENTRE) < 250:
            space = min(spaces, key=lambda space: abs(spaces[space] - word.at))
            marked.setdefault(word.text, set()).add(space)
    assert marked == STARTS | {"START": {0}}


def test_45_stands_out(printed):
    assert list(numbers(printed("coresachi-board.pdf")[0], least=12)) == [45]


@each_format
def test_the_sheets_are_true_to_scale(printed, kit_for, kind):
    boards = [printed(f"{game}-board.{kind}")[0] for game in SPACES]
    for page in (*boards, template(kit_for(""), kind)):
        assert page.size == pytest.approx(520 + 520j, abs=0.01)
        assert page.rulers() == [pytest.approx(100, abs=0.01)]


@pytest.mark.parametrize(
    ("game", "paper", "size"),
    [("cocawount", "a4", 210 + 297j), ("coresachi", "letter", 215.9 + 279.4j)],
)
def test_the_tiles_joined_at_their_marks_make_the_sheet(printed, game, paper, size):
    tiles, joined = printed(f"{game}-board-{paper}.pdf"), {}
    assert len(tiles) == 6
    for index, page in enumerate(tiles):
        assert page.size == pytest.approx(size, abs=0.01)
        assert page.rulers()[-1] == pytest.approx(100, abs=0.01)
        first, _, _, last = sorted(page.holes(2.8), key=abs)
        tile = last - first
        assert min(first.real, first.imag, (size - last).real, (size - last).imag) > 9
        corner = complex(index % 3 * tile.real, index // 3 * tile.imag)
        for space, at in numbers(page).items():
            on_tile = at - first
            if -1 < on_tile.real < tile.real + 1 and -1 < on_tile.imag < tile.imag + 1:
                joined[space] = corner + on_tile
    assert joined == pytest.approx(numbers(printed(f"{game}-board.pdf")[0]), abs=0.05)


@each_game
def test_a_card_is_one_page_with_every_button_and_no_line_on_another(printed, game):
    (page,) = printed(f"{game}-card.pdf")
    words = {word.text for word in page.words}
    assert words >= {game.title(), "ROLL", "STOP", "BACK", "FORWARD", "NEXT", "UNDO"}
    lines = sorted({round(word.at.imag, 1) for word in page.words if word.at.imag > 50})
    assert min(below - above for above, below in pairwise(lines)) > 5
    assert lines[-1] < page.size.imag - 12
