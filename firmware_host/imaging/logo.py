"""Read a museum's logo, and adapt it to a coloured background or to the one-bit panel."""

import subprocess
import sys
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter, ImageOps

from . import decoder
from .contrast import readable_on
from .decoder import Failure

MAX_MEGABYTES = 10
_SMALLER = "save it about 1000 pixels wide"
_CLEAR = (0, 0, 0, 0)
_FAINT = 40  # of 255: a difference that is no more than a JPEG's noise


class NoRoomError(ValueError):
    """A logo may be a good picture, but takes more memory to read than a table has for it."""


def read_logo(path: str) -> Image.Image:
    """Load a logo as upright RGBA, without margins. A `ValueError` names the fault and its fix."""
    file = Path(path)
    try:
        status = file.stat()
        if not file.is_file():
            raise ValueError("is not a file; name a PNG or a JPEG")
        if status.st_size > MAX_MEGABYTES * 10**6:
            raise ValueError(f"is over {MAX_MEGABYTES} MB; {_SMALLER}")
        with file.open("rb") as opened:
            start = opened.read(4096)
    except OSError as error:
        raise ValueError(f"cannot be read: {error.strerror}") from None
    match _read(file, status.st_mtime_ns, status.st_size):
        case Image.Image() as logo:
            return logo
        case Failure.TOO_MANY_PIXELS:
            raise ValueError(f"has over {decoder.MAX_MEGAPIXELS} million pixels; {_SMALLER}")
        case Failure.UNKNOWN_FORMAT:
            is_drawing = b"<svg" in start or start.startswith((b"%PDF", b"%!PS"))
            what = "a drawing, not a picture" if is_drawing else "not a picture that can be read"
            raise ValueError(f"is {what}; save it as a PNG or a JPEG")
        case Failure.DAMAGED:
            raise ValueError("is cut short or damaged; save it again")
    raise NoRoomError(f"is too large to read in the table's memory; {_SMALLER}")


@lru_cache(maxsize=1)
def _read(path: Path, *_version: int) -> Image.Image | int:
    """Return a trimmed logo, or the decoder's status. Cached, as several parts ask."""
    try:
        done = subprocess.run([sys.executable, "-P", decoder.__file__, path], capture_output=True)
        if done.returncode:
            return done.returncode
        size = decoder.SIZE.unpack(done.stdout[-decoder.SIZE.size :])
        return _trimmed(Image.frombuffer("RGBA", size, done.stdout))
    except (OSError, MemoryError):
        return Failure.NO_ROOM


def _trimmed(logo: Image.Image) -> Image.Image:
    ink = _ink(logo)
    if _is_transparent(logo):
        if not ink.getbbox():
            raise ValueError("is blank; save it again, with the logo showing")
        return ImageOps.expand(logo.crop(logo.getchannel("A").getbbox()), 1, _CLEAR)
    if not (box := ink.getbbox()) or _is_photo(logo) or any(map(any, _corners(ink))):
        return logo
    margin = min(box[2] - box[0], box[3] - box[1]) // 8  # keep a little of its background
    padded = ImageOps.expand(logo, margin, _background(logo))
    return padded.crop((box[0], box[1], box[2] + 2 * margin, box[3] + 2 * margin))


def on_background(logo: Image.Image, background: str) -> Image.Image:
    """Put the logo on a white or black plate, if its outline would not show on this colour."""
    if not _is_transparent(logo):
        return logo
    levels = logo.convert("L").histogram(_rim(_ink(logo)))
    behind = Image.new("L", (1, 1), background).tobytes()[0]

    def lost_on(level: int) -> int:
        return sum(levels[max(level - 60, 0) : level + 60])

    plate = readable_on(background)
    if lost_on(behind) <= max(sum(levels) / 10, lost_on(255 * (plate == "#ffffff"))):
        return logo
    padded = ImageOps.expand(logo, min(logo.size) // 6, _CLEAR)
    return Image.alpha_composite(Image.new("RGBA", padded.size, plate), padded)


def to_one_bit(logo: Image.Image, room: tuple[int, int]) -> Image.Image:
    """Scale a logo to `room` in one bit: shapes lit and background dark, or a photo dithered."""
    logo = _within(logo, (4 * room[0], 4 * room[1]))
    ink, grey = _ink(logo), logo.convert("L")
    if not ink.getbbox():  # all of one colour
        return Image.new("1", _within(logo, room).size, 1)
    if not _is_transparent(logo) and _is_photo(logo):
        return ImageOps.autocontrast(_within(grey, room), cutoff=2).convert("1")
    # A shade that never touches the background is lettering on a badge, so it stays dark.
    rim = grey.histogram(_rim(ink))
    outer = [sum(rim[max(level - 30, 0) : level + 30]) > sum(rim) / 16 for level in range(256)]
    lit = ImageChops.darker(ink, grey.point([255 * is_outer for is_outer in outer]))
    small = _within(lit.crop(lit.getbbox()), room)
    least = 0.4 * max(small.tobytes())  # so that thin lines stay
    return small.point(lambda level: 255 * (level > least), "1")


def _within(image: Image.Image, room: tuple[int, int]) -> Image.Image:
    scale = min(room[0] / image.width, room[1] / image.height)
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    return image.resize(size, Image.Resampling.HAMMING)


def _is_transparent(logo: Image.Image) -> bool:
    """Whether the logo's background is transparent."""
    return any(logo.getchannel("A").histogram()[:128])


def _is_photo(logo: Image.Image) -> bool:
    colours = ImageOps.posterize(logo.convert("RGB"), 4).getcolors(16**3) or []
    return sum(sorted(count for count, _ in colours)[-6:]) < 0.6 * logo.width * logo.height


def _corners(image: Image.Image) -> list[bytes]:
    places = [(x, y) for x in (0, image.width - 1) for y in (0, image.height - 1)]
    return [image.crop((x, y, x + 1, y + 1)).tobytes() for x, y in places]


def _background(logo: Image.Image) -> tuple[int, ...]:
    """Guess the background: the colour of most of the corners or, in a tie, the lighter one."""
    return tuple(sorted(_corners(logo), key=sum)[2])


def _ink(logo: Image.Image) -> Image.Image:
    """Return a mask of every pixel that is not background."""
    if _is_transparent(logo):
        strength = logo.getchannel("A")
    else:
        background = Image.new("RGBA", logo.size, _background(logo))
        red, green, blue, _ = ImageChops.difference(logo, background).split()
        strength = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    strongest = max(level for level, count in enumerate(strength.histogram()) if count)
    return strength.point(lambda level: 255 * (level > max(_FAINT, strongest // 3)))


def _rim(ink: Image.Image) -> Image.Image:
    """Return a mask of the ink that is within three pixels of the background."""
    blurred = ImageOps.expand(ink, 3).filter(ImageFilter.BoxBlur(3))
    return ImageChops.darker(ink, ImageOps.crop(blurred, 3).point(lambda it: 255 * (it < 255)))
