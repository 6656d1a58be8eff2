"""The games' sheets for the circuit board, measured as they would be on paper."""

import io
from functools import cache

import numpy as np
import pdfplumber
import pytest
from shapely import Point, Polygon

from hardware.design import sheets
from hardware.design.case import pieces
from hardware.design.case.stack import WELL, WINDOW, sheet_outline
from hardware.design.dimensions import PIXELS
from tests.kit.readback import MM, nearest, pages
from tests.kit.redraw import alike
from tests.support.own_words import museum

pytestmark = pytest.mark.slow  # these write PDFs and read them back

PIXEL_OF = {
    "cocawount": {space: space for space in range(101)},
    "coresachi": {space: space + 5 for space in range(1, 90)},
}
LIGHTS = [complex(*at) for at in PIXELS]
SLIP = 0.3  # how far the sheet can move in the frame
each_game = pytest.mark.parametrize("game", PIXEL_OF)
each_ink = pytest.mark.parametrize("ink", ["", "-low-ink"])
written = cache(sheets.files)


@cache
def printed(name):
    return pages(".pdf", written()[f"{name}.pdf"])


def shapes(page, centre=0):
    outlines = (np.subtract(it, centre) for it in page.outlines if len(it) > 3)
    return [Polygon(zip(it.real, it.imag, strict=True)) for it in outlines]


def centre_of(page):
    """The middle of the edge that is cut, as that is what the frame holds."""
    return complex(*max(shapes(page), key=lambda it: it.area).envelope.centroid.coords[0])


def numbers(page, centre):
    large = (word for word in page.words if word.text.isdigit() and word.size > 3.5)
    return {int(word.text): word.at - centre for word in large}


def point(at):
    return Point(at.real, at.imag)


def misplaced(game, page, lights):
    """The spaces whose window is not over their own light, or whose tile lacks room."""
    centre = centre_of(page)
    spaces, windows = numbers(page, centre), [at - centre for at in page.holes(3.3)]
    tiles = [it for it in shapes(page, centre) if len(it.exterior.coords) > 40 and it.area < 1000]
    assert sorted(spaces) == list(PIXEL_OF[game])
    assert len(windows) == 101
    wrong = []
    for space, at in spaces.items():
        light = lights[PIXEL_OF[game][space]]
        (tile,) = (it for it in tiles if it.contains(point(at)))
        if not (
            abs(nearest(windows, at) - light) < 0.05
            and tile.contains(point(light).buffer(WELL / 2 + SLIP))
            and tile.contains(point(at).buffer(pieces.RADIUS))
            and abs(light - at) > pieces.RADIUS + 3.3 / 2
        ):
            wrong.append(space)
    return wrong


def test_the_sheets_can_be_drawn_in_a_museums_language(tmp_path):
    sheets.main([str(museum(tmp_path)), "--out", str(tmp_path)])
    with pdfplumber.open(tmp_path / "cocawount-a3.pdf") as pdf:
        assert "Nog één worp?" in pdf.pages[0].extract_text(use_text_flow=True)


def test_the_committed_sheets_are_fresh():
    there = {path.name: path.read_bytes() for path in sheets.FOLDER.iterdir()}
    assert set(there) == set(written())
    stale = [name for name, content in written().items() if not alike(name, there[name], content)]
    assert stale == [], "run: make board"


@each_game
@each_ink
def test_each_space_holds_its_own_well_and_a_piece(game, ink):
    (page,) = printed(f"{game}-a3{ink}")
    assert misplaced(game, page, LIGHTS) == []


@each_game
def test_lights_that_are_turned_shifted_or_one_out_are_found(game):
    (page,) = printed(f"{game}-a3")
    for lights in ([-at for at in LIGHTS], [at + 0.2 for at in LIGHTS], LIGHTS[1:] + LIGHTS[:1]):
        assert misplaced(game, page, lights) == list(numbers(page, 0))


@each_game
@each_ink
def test_the_a3_page_is_true_to_size_and_marks_what_to_cut(game, ink):
    (page,) = printed(f"{game}-a3{ink}")
    centre = centre_of(page)
    assert page.size == pytest.approx(297 + 420j, abs=0.01)
    assert page.rulers() == [pytest.approx(100, abs=0.01)]
    for cut in (sheet_outline(), WINDOW):
        assert min(cut.hausdorff_distance(it) for it in shapes(page, centre)) < 0.03


@each_game
def test_words_are_upright_and_are_not_cut_off_or_lost_on_the_disc(game):
    centre = centre_of(printed(f"{game}-a3")[0])
    with pdfplumber.open(io.BytesIO(written()[f"{game}-a3.pdf"])) as pdf:
        letters = [it for it in pdf.pages[0].chars if it["text"] != " "]
    kept, in_window, notes = sheet_outline() - WINDOW, "", 0
    for letter in letters:
        at = (
            complex(letter["x0"] + letter["x1"], letter["top"] + letter["bottom"]) * MM / 2 - centre
        )
        assert min(letter["matrix"][0], letter["matrix"][3]) > 0
        assert letter["size"] * MM > 2.5
        if WINDOW.contains(point(at)):
            in_window += letter["text"]
        elif abs(at.imag) < 143:
            assert kept.contains(point(at).buffer(1.5))
            assert not 135 < abs(at) < 143
            notes += abs(at) > 143
    assert in_window == "Cutoutthiswindow,forthescreen"
    assert notes > 200


def test_a_slices_ground_is_of_its_own_hue_though_the_sheet_is_turned():
    centre = centre_of(printed("cocawount-a3")[0])
    with pdfplumber.open(io.BytesIO(written()["cocawount-a3.pdf"])) as pdf:
        image = pdf.pages[0].to_image(127).original.convert("HSV")  # five pixels to a millimetre
    for light in LIGHTS[20:40]:
        tile, ground = (5 * (centre + light + out * light / abs(light)) for out in (5, 8.25))
        one, other = (image.getpixel((at.real, at.imag))[0] for at in (tile, ground))
        assert min((one - other) % 256, (other - one) % 256) < 15


@pytest.mark.parametrize(
    ("game", "paper", "size"),
    [("cocawount", "a4", 210 + 297j), ("coresachi", "letter-low-ink", 215.9 + 279.4j)],
)
def test_the_tiles_joined_at_their_marks_put_each_window_over_a_light(game, paper, size):
    tiles, found = printed(f"{game}-{paper}"), set()
    assert len(tiles) == 4
    for index, page in enumerate(tiles):
        assert page.size == pytest.approx(size, abs=0.01)
        assert page.rulers() == [pytest.approx(100, abs=0.01)]
        centre = sorted(page.holes(2.8), key=lambda at: (at.imag, at.real))[3 - index]
        for window in page.holes(3.3):
            light = nearest(LIGHTS, window - centre)
            assert abs(window - centre - light) < 0.05
            found.add(light)
    assert found == set(LIGHTS)
