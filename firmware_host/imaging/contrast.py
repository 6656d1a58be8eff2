"""Keep text readable in colours that somebody else chose. Each is "#rrggbb"; ratios are WCAG's."""

BLACK, WHITE = "#000000", "#ffffff"
READABLE = 4.5


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def readable_on(ground: str) -> str:
    """Black or white. One of them reaches `READABLE` on any colour."""
    return max(BLACK, WHITE, key=lambda text: contrast(text, ground))


def set_off(colour: str, against: str, ratio: float = READABLE) -> str:
    """The colour, made just so much darker or lighter that it has this ratio to another."""
    shades = (mixed(colour, readable_on(against), step / 100) for step in range(100))
    return next((it for it in shades if contrast(it, against) >= ratio), readable_on(against))


def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(ours + share * (theirs - ours)) for ours, theirs in pairs).hex()


def _luminance(colour: str) -> float:
    shares = (level / 255 for level in bytes.fromhex(colour[1:]))
    red, green, blue = (
        it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in shares
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
