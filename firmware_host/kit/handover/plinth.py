"""Draws the plinth from the side and from above, with its dimensions in millimetres."""

from collections.abc import Iterator

from .. import control_panel
from ..palette import CREAM, FAINT, GOLD, GREY, INK, PALE_GOLD
from ..paper.shapes import BOLD, Circle, Group, Line, Point, Shape, Text, arrow, rectangle

WIDTH, DEPTH, HEIGHT = 900, 780, 800
KNEE_WIDTH, KNEE_DEPTH, KNEE_HEIGHT = 800, 500, 700
RIM = 40  # from the front edge to the controls, and from those to the board
REACH = RIM + control_panel.HEIGHT
SCALE = 1 / 14
LETTERS = 3 / SCALE
# Somebody in a wheelchair, to scale: her back, her lap and shin, and an arm on the controls.
FIGURE = [(-230, -1020), (-230, -560), (220, -590), (300, -120), (430, -120)]
ARM = [(-230, -960), (-130, -850), (RIM + 60, -HEIGHT - 20)]


def views(board: tuple[float, float], has_panel: bool) -> list[Shape]:
    """Draw both views. `board` is the width and depth of what is set into the top."""
    return [
        Group(list(_from_the_side()), (38, 94), SCALE),
        Group(list(_from_above(board, has_panel)), (143, 72), SCALE),
        Text((55, 106), "From the side", 3.4, BOLD, INK, "middle"),
        Text((143, 106), "From above", 3.4, BOLD, INK, "middle"),
    ]


def _from_the_side() -> Iterator[Shape]:
    """The origin is on the floor, below the front edge."""
    yield Circle((-200, -305), 305, None, FAINT, 22)
    yield Circle((-215, -1140), 95, FAINT)
    yield from (Line(limbs, FAINT, 70) for limbs in (FIGURE, ARM))
    yield _part(KNEE_DEPTH, -KNEE_HEIGHT, DEPTH - KNEE_DEPTH, KNEE_HEIGHT, CREAM)
    yield _part(0, -HEIGHT, DEPTH, HEIGHT - KNEE_HEIGHT, PALE_GOLD)
    yield Line([(-520, 0), (DEPTH + 150, 0)], INK, 6)
    yield _label(((KNEE_DEPTH + DEPTH) / 2, -KNEE_HEIGHT / 2), "Cupboard")
    yield from _dimension(0 + 70j, KNEE_DEPTH + 70j)
    yield from _dimension(-(HEIGHT + 70) * 1j, DEPTH - (HEIGHT + 70) * 1j)
    yield from _dimension(DEPTH + 60, DEPTH + 60 - HEIGHT * 1j)
    yield from _dimension(KNEE_DEPTH - 120, KNEE_DEPTH - 120 - KNEE_HEIGHT * 1j)


def _from_above(board: tuple[float, float], has_panel: bool) -> Iterator[Shape]:
    """The origin is the middle of the front edge."""
    (width, depth), front = board, REACH + RIM if has_panel else RIM
    yield _part(-WIDTH / 2, -DEPTH, WIDTH, DEPTH, PALE_GOLD)
    yield _part(-width / 2, -front - depth, width, depth, CREAM)
    yield _label((0, -front - depth + 120), f"{width:g} x {depth:g}")
    if has_panel:
        across, down = control_panel.WIDTH, control_panel.HEIGHT
        yield _part(-across / 2, -REACH, across, down, CREAM)
        yield _label((0, -RIM - down / 2), f"{across} x {down}")
        yield from _dimension(across / 2 + 50, across / 2 + 50 - REACH * 1j)
    knees = rectangle(-KNEE_WIDTH / 2, -KNEE_DEPTH, KNEE_WIDTH, KNEE_DEPTH + 250)
    yield Line(knees, GREY, 4, closed=True, dash=20)
    yield _label((0, 170), "Knee room, and clear floor")
    yield from _dimension(-KNEE_WIDTH / 2 + 310j, KNEE_WIDTH / 2 + 310j)
    yield from _dimension(-WIDTH / 2 - (DEPTH + 70) * 1j, WIDTH / 2 - (DEPTH + 70) * 1j)


def _part(x: float, y: float, width: float, height: float, fill: str) -> Shape:
    return Line(rectangle(x, y, width, height), INK, 5, fill)


def _label(at: Point, words: str) -> Shape:
    return Text(at, words, LETTERS, fill=INK, anchor="middle")


def _dimension(start: complex, end: complex) -> Iterator[Shape]:
    """Draw a double arrow between two points, given as x + yj, with its length beside it."""
    way, middle = (end - start) / abs(end - start), (start + end) / 2
    yield Line([(start.real, start.imag), (end.real, end.imag)], GOLD, 4)
    yield from (arrow(end - 17 * way, 7 * way, GOLD), arrow(start + 17 * way, -7 * way, GOLD))
    beside = middle + (55 if way.imag else -35j)
    yield Text((beside.real, beside.imag), f"{abs(end - start):g}", LETTERS, BOLD, INK, "middle")
