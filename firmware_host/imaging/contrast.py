"""Keep text readable in a museum's own colours. A colour is "#rrggbb", and ratios are WCAG's."""

BLACK, WHITE = "#000000", "#ffffff"
READABLE = 4.5


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def readable_on(background: str) -> str:
    """Choose black or white text for a background. One of them always reaches `READABLE`."""
    return max(BLACK, WHITE, key=lambda text: contrast(text, background))


def with_contrast(colour: str, against: str, ratio: float = READABLE) -> str:
    """Darken or lighten a colour just enough to reach a contrast ratio against another."""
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
