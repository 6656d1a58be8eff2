"""Reading the kit's files back, with none of the code that drew them. Lengths are millimetres."""

import io
import re
from typing import NamedTuple
from xml.etree import ElementTree

import pdfplumber
import yaml

MM = 25.4 / 72
SVG = "{http://www.w3.org/2000/svg}"


class Word(NamedTuple):
    text: str
    at: complex  # the middle of its capitals: x + y * 1j, from the top left
    size: float


class Page(NamedTuple):
    size: complex
    words: list[Word]
    circles: list[tuple[complex, float]]  # centre and diameter
    outlines: list[list[complex]]

    def holes(self, diameter):
        return [at for at, across in self.circles if abs(across - diameter) < 0.05]

    def rulers(self):
        """The length of each straight line that has eleven ticks standing on it."""
        lines = [points for points in self.outlines if len(points) == 2]
        feet = {_rounded(start) for start, _ in lines}
        return [
            abs(end - start)
            for start, end in lines
            if abs(end - start) > 50
            and all(_rounded(start + (end - start) * tick / 10) in feet for tick in range(11))
        ]


def _rounded(at):
    return round(at.real + 0.002, 1), round(at.imag + 0.002, 1)


def pages(name, content):
    if name.endswith(".svg"):
        return [_svg_page(ElementTree.fromstring(content))]
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        return [_pdf_page(page) for page in pdf.pages]


def _pdf_page(page):
    words = []
    for word in page.extract_words(use_text_flow=True, return_chars=True, x_tolerance=1):
        first = word["chars"][0]
        middle = page.height - first["matrix"][5] - 0.35 * first["size"]
        at = complex((word["x0"] + word["x1"]) / 2, middle)
        words.append(Word(word["text"], at * MM, first["size"] * MM))
    circles, outlines = [], []
    for shape in page.curves + page.lines + page.rects:
        if any(step[0] == "c" for step in shape["path"]):
            centre = complex(shape["x0"] + shape["x1"], shape["top"] + shape["bottom"]) / 2
            circles.append((centre * MM, shape["width"] * MM))
        else:
            outlines.append([complex(*point) * MM for point in shape["pts"]])
    return Page(complex(page.width, page.height) * MM, words, circles, outlines)


def _svg_page(root):
    size = complex(*(float(root.get(side).removesuffix("mm")) for side in ("width", "height")))
    page = Page(size, [], [], [])
    _read_svg(root, page, 0, size.real / float(root.get("viewBox").split()[2]))
    return page


def _read_svg(group, page, origin, scale):
    def place(x, y):
        return origin + scale * complex(float(x), float(y))

    for element in group:
        tag, get = element.tag.removeprefix(SVG), element.get
        if tag == "g":
            x, y, factor = re.findall(r"-?[\d.]+", get("transform"))
            _read_svg(element, page, place(x, y), scale * float(factor))
        elif tag == "text":
            size = scale * float(get("font-size"))
            page.words.append(Word(element.text, place(get("x"), get("y")) - 0.35j * size, size))
        elif tag == "circle":
            page.circles.append((place(get("cx"), get("cy")), 2 * scale * float(get("r"))))
        elif tag in ("polygon", "polyline"):
            page.outlines.append([place(*pair.split(",")) for pair in get("points").split()])


def nearest(places, to):
    return min(places, key=lambda place: abs(place - to))


def boxes(diagram):
    """The words in each box of a Graphviz picture, whatever the layout that Graphviz chose."""
    return {
        group.findtext(f"{SVG}title"): " ".join(
            text.text for text in group.iter(f"{SVG}text")
        ).split()
        for group in ElementTree.fromstring(diagram).iter(f"{SVG}g")
        if group.get("class") == "node"
    }


def wires(source):
    """Each wire of a WireViz file, as two (part, pin) pairs."""
    found = []
    for start, _, end in yaml.safe_load(source)["connections"]:
        ((first, starts),), ((second, ends),) = start.items(), end.items()
        found += [((first, a), (second, b)) for a, b in zip(starts, ends, strict=True)]
    return found


def rows(markdown):
    lines = [line for line in markdown.decode().splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
