"""The contact sheets in docs/players/screens.md. To redraw: `python -m tests.views.gallery`."""

from pathlib import Path

from PIL import Image

from firmware_host import views
from firmware_host.views.graphics.bitmap import to_image
from firmware_host.views.graphics.fonts import SMALL
from tests.views.situations import LONG_NAMES, SHEETS, Cast, pose

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
COLUMNS, SCALE, GAP = 3, 2, 8
PAPER, LABEL, GLASS, LIT = range(4)
PALETTE = (238, 236, 230, 50, 50, 56, 8, 10, 16, 225, 240, 255)
CROWD = [
    ("cocawount", "A freed chip selected"),
    ("cocawount", "Standings"),
    ("coresachi", "Somebody is out"),
    ("helpers", "A hint"),
    ("result", "Luck"),
    ("result", "A draw"),
]
WIDE = [("setup", "Setup"), CROWD[0], CROWD[2]]
TRANSLATED = [("setup", "Setup"), ("cocawount", "A bust"), ("learning", "Slices")]


def shot(sheet, name, cast):
    return views.screen(*pose(sheet, name, cast)).image


def contact_sheet(shots, columns=COLUMNS):
    width, height = 128 + GAP, 64 + 12 + GAP
    rows = -(-len(shots) // columns)
    sheet = Image.new("P", (columns * width + GAP, rows * height + GAP), PAPER)
    sheet.putpalette(PALETTE)
    for index, (label, image) in enumerate(shots):
        x, y = GAP + index % columns * width, GAP + index // columns * height
        sheet.paste(GLASS, (x - 2, y - 2, x + 130, y + 66))
        sheet.paste(LIT, (x, y), image)
        sheet.paste(LABEL, (x, y + 68), to_image(SMALL.render(label).bits))
    return sheet.resize((sheet.width * SCALE, sheet.height * SCALE), Image.Resampling.NEAREST)


def wide_sheet():
    sheet = Image.new("P", (256 + 2 * GAP, len(WIDE) * (64 + GAP) + GAP), PAPER)
    sheet.putpalette(PALETTE)
    for index, situation in enumerate(WIDE):
        y = GAP + index * (64 + GAP)
        table, now = pose(*situation, Cast(3, ("Ana", "Bo", "Cy")))
        sheet.paste(GLASS, (GAP - 2, y - 2, GAP + 258, y + 66))
        sheet.paste(LIT, (GAP, y), views.screen(table, now, (256, 64)).image)
    return sheet.resize((sheet.width * SCALE, sheet.height * SCALE), Image.Resampling.NEAREST)


def contact_sheets():
    groups = {
        sheet: [(name, shot(sheet, name, Cast())) for name in names]
        for sheet, names in SHEETS.items()
    }
    groups["seven"] = [(name, shot(sheet, name, Cast(7, LONG_NAMES))) for sheet, name in CROWD]
    groups["languages"] = [
        (name, shot(sheet, name, Cast(language=code)))
        for code in ("es", "fr", "de")
        for sheet, name in TRANSLATED
    ]
    return {
        PICTURES / f"screens-{name}.png": contact_sheet(shots) for name, shots in groups.items()
    } | {PICTURES / "screens-wide.png": wide_sheet()}


if __name__ == "__main__":
    for path, picture in contact_sheets().items():
        picture.save(path, optimize=True)
        print(path)
