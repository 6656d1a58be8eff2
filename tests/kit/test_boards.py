"""The boards, the lights template and the cards, measured as they would be on paper."""

import cmath
import math
from itertools import combinations, pairwise

import pytest

from tests.kit.readback import nearest, pages, rows

pytestmark = pytest.mark.slow  # these render PDFs and read them back

SPACES = {"cocawount": range(101), "coresachi": range(1, 90)}
FIRST_PIXEL = {"cocawount": 0, "coresachi": 5}
CENTRE = 260 + 260j
STARTS = {
    "2P": {10},
    "3P": {6, 13},
    "4P": {5, 10, 15},
    "5P": {4, 8, 12, 16},
    "6P": {3, 7, 10, 13, 17},
    "7P": {3, 6, 9, 11, 14, 17},
}
each_game = pytest.mark.parametrize("game", SPACES)
each_format = pytest.mark.parametrize("kind", ["pdf", "svg"])


def numbers(page, least=8):
    """Where each large number is; the small ones belong to the notes and the ruler."""
    found = [word for word in page.words if word.text.isdigit() and word.size > least]
    assert len(found) == len({word.text for word in found}), "a number is there twice"
    return {int(word.text): word.at for word in found}


def slice_at(offset):
    """Twentieths of a turn, clockwise from twelve."""
    return round(cmath.phase(offset * 1j) / math.tau * 20, 1) % 20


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
        assert slice_at(at - CENTRE) == (space + FIRST_PIXEL[game]) % 20
    radii = [abs(spaces[space] - CENTRE) for space in SPACES[game]]
    assert all(outer > inner for outer, inner in pairwise(radii))


@each_game
@each_format
def test_the_small_board_has_every_space_and_fits_either_paper(printed, game, kind):
    (page,) = printed(f"{game}-board-small.{kind}")
    spaces = numbers(page, least=3.5)
    assert sorted(spaces) == list(SPACES[game])
    centre, _ = max(page.circles, key=lambda circle: circle[1])
    for space, at in spaces.items():
        assert slice_at(at - centre) == (space + FIRST_PIXEL[game]) % 20
    assert page.size == pytest.approx(210 + 279.4j, abs=0.01)
    assert not page.holes(6 * 0.38), "it has no lights"


@each_game
@each_format
def test_each_space_has_a_window_over_its_own_pixel(printed, kit_for, game, kind):
    (page,) = printed(f"{game}-board.{kind}")
    base = template(kit_for(""), kind)
    holes, spaces, windows = pixels(base), numbers(page), page.holes(6)
    assert len(windows) == len(spaces) + 4
    for space, at in spaces.items():
        hole = holes[space + FIRST_PIXEL[game]]
        assert nearest(holes.values(), at) == hole
        assert abs(nearest(windows, at) - hole) < 0.05
        assert 10 < abs(hole - at) < 15, "beside the piece, and not under it"
    assert [abs(nearest(windows, peg) - peg) < 0.05 for peg in base.holes(6)] == [True] * 4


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
