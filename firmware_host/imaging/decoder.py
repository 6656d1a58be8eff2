"""A script that decodes a picture within a memory limit, and writes it out as a small RGBA one.

A file of 100 kB can take 400 MiB to decode, and how much depends on details of each format. So
this runs as a process of its own, where the kernel enforces the limit. It imports only Pillow.
"""

import io
import math
import resource
import struct
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from itertools import pairwise
from pathlib import Path

from PIL import Image, ImageFile, ImageOps, UnidentifiedImageError

FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "TIFF", "BMP")
MAX_MEGAPIXELS = 25
MAX_MEMORY = 64 * 2**20
KEPT_SIDE = 1000  # enough for 8 cm on paper
SIZE = struct.Struct("II")  # written after the pixels
_BANDS = 50

ReadRows = Callable[[int, int], Image.Image]  # from the top row to the bottom one, in order


class Failure(IntEnum):
    """The script's exit statuses."""

    UNKNOWN_FORMAT = 10
    TOO_MANY_PIXELS = 11
    DAMAGED = 12
    NO_ROOM = 13


def main(path: Path) -> int:
    allowed, most = resource.getrlimit(resource.RLIMIT_DATA)
    if allowed == resource.RLIM_INFINITY or allowed > MAX_MEMORY:
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, most))
    with path.open("rb") as file:
        # Opening a WebP already takes its memory, so one that is whole can only fail for that.
        is_large = file.read(8) == b"RIFF" + struct.pack("<I", max(path.stat().st_size - 8, 0))
    try:
        image = Image.open(path, formats=FORMATS)
        if image.width * image.height > MAX_MEGAPIXELS * 10**6:
            return Failure.TOO_MANY_PIXELS
        is_large = image.width * image.height > KEPT_SIDE**2
        small = _shrunk(image)
        image.close()
        small = _in_screen_colours(ImageOps.exif_transpose(small))
        sys.stdout.buffer.writelines([small.tobytes(), SIZE.pack(*small.size)])
    except Image.DecompressionBombError:
        return Failure.TOO_MANY_PIXELS
    except UnidentifiedImageError:
        return Failure.UNKNOWN_FORMAT
    except MemoryError:
        return Failure.NO_ROOM
    except Exception as error:  # most decoders report a lack of memory as broken data
        return Failure.NO_ROOM if is_large and "truncated" not in str(error) else Failure.DAMAGED
    return 0


def _shrunk(image: Image.Image) -> Image.Image:
    """Scale a picture down one band at a time, so that it is never copied whole."""
    scale = min(KEPT_SIDE / max(image.size), 1)
    width, height = (max(round(side * scale), 1) for side in image.size)
    image.draft(None, (width, height))  # a JPEG can be decoded at down to an eighth of its size
    read_rows = _png_rows(image) or _loaded_rows(image)
    small = Image.new("CMYK" if image.mode == "CMYK" else "RGBA", (width, height))
    for top, bottom in pairwise([*range(0, height, math.ceil(height / _BANDS)), height]):
        band = read_rows(top * image.height // height, bottom * image.height // height)
        if band.mode.startswith("I"):  # 16 bits of grey, which a conversion would clip
            band = band.convert("I").point(lambda level: level / 257)
        small.paste(band.convert(small.mode).resize((width, bottom - top)), (0, top))
    small.info = image.info
    return small


def _loaded_rows(image: Image.Image) -> ReadRows:
    image.load()
    return lambda top, bottom: image.crop((0, top, image.width, bottom))


def _png_rows(image: Image.Image) -> ReadRows | None:
    """Read a large full-colour PNG in bands, which Pillow cannot. None for any other picture."""
    is_plain = image.format == "PNG" and not image.info.get("interlace")
    if not is_plain or image.mode not in ("RGB", "RGBA", "LA") or max(image.size) <= KEPT_SIDE:
        return None
    assert isinstance(image, ImageFile.ImageFile)
    assert image.fp
    _, _, offset, stored_mode = image.tile[0]
    if stored_mode != image.mode:  # 16 bits a channel
        return None
    image.fp.seek(offset - 8)
    packed = bytearray()
    while (header := image.fp.read(8))[4:] == b"IDAT":
        packed += image.fp.read(int.from_bytes(header[:4]) + 4)[:-4]  # less its checksum
    stream, above = zlib.decompressobj(), bytes(image.width * len(image.mode))

    def read_rows(top: int, bottom: int) -> Image.Image:
        nonlocal above
        length = (bottom - top) * (len(above) + 1)
        rows = stream.decompress(stream.unconsumed_tail or packed, length)
        packed.clear()
        if len(rows) < length:
            raise EOFError("truncated")
        # A row is stored as its difference from the one above, so that one goes first, as it is.
        data, size = zlib.compress(b"\0" + above + rows, 0), (image.width, bottom - top + 1)
        band = Image.frombytes(image.mode, size, data, "zip", image.mode).crop((0, 1, *size))
        above, band.info = band.tobytes()[-len(above) :], image.info
        return band

    return read_rows


def _in_screen_colours(image: Image.Image) -> Image.Image:
    if image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):
            screen = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, io.BytesIO(profile), screen, outputMode="RGB")
                or image
            )
    return image.convert("RGBA")


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
