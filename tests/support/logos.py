"""One logo, saved in each of the ways in which people really save theirs."""

from PIL import Image, ImageDraw, ImageOps

NAVY, WHITE, CLEAR = (20, 40, 90, 255), (255, 255, 255, 255), (0, 0, 0, 0)
ORIENTATION = 0x0112


def drawn(ink=NAVY, ground=CLEAR, hole=None):
    """A block with a hole at the left, and a bar along the top right: no turn or flip matches."""
    image = Image.new("RGBA", (600, 300), ground)
    pen = ImageDraw.Draw(image)
    pen.rectangle((100, 50, 299, 249), ink)
    pen.rectangle((160, 110, 239, 189), hole or ground)
    pen.rectangle((340, 50, 499, 109), ink)
    return image


def _turned(path):
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    drawn(ground=WHITE).convert("RGB").rotate(90, expand=True).save(path, exif=exif)


def _sixteen_bits(path):
    grey = drawn(ground=WHITE).convert("L")
    grey.convert("I").point(lambda level: level * 257).convert("I;16").save(path)


SAVED = {
    "transparent.png": drawn().save,
    "white-on-transparent.png": drawn(WHITE).save,
    "lettering-on-a-badge.png": drawn(hole=WHITE).save,
    "black-on-a-yellow-badge.png": drawn((255, 220, 0, 255), WHITE, NAVY).save,
    "dark-on-light.png": drawn(ground=WHITE).save,
    "light-on-dark.jpg": drawn(WHITE, NAVY).convert("RGB").save,
    "turned.jpg": _turned,
    "cmyk.jpg": drawn(ground=WHITE).convert("CMYK").save,
    "cmyk.tif": drawn(ground=WHITE).convert("CMYK").save,
    "palette.png": drawn().quantize().save,
    "grey-with-alpha.png": drawn().convert("LA").save,
    "sixteen-bits.png": _sixteen_bits,
    "one-bit.bmp": ImageOps.invert(drawn().getchannel("A")).convert("1").save,
    "transparent.gif": drawn().save,
    "transparent.webp": drawn().save,
    "png-by-another-name.JPG": lambda path: drawn().save(path, "PNG"),
}


def saved(folder, name="transparent.png"):
    SAVED[name](folder / name)
    return folder / name
