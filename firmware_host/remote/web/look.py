"""A museum's own look on the page: its words, colours that keep text readable, and its logo."""

import io
import logging
import math
from collections.abc import Iterable

from aiohttp import web

from firmware_host.config import LookConfig
from firmware_host.config.look import invitation_in, logo_fault, stories_of
from firmware_host.imaging.contrast import BLACK, WHITE, mixed, readable_on, with_contrast
from firmware_host.imaging.logo import on_background, read_logo

from .routes import Need, Route
from .sources import Json

USUAL_GLOW = "#1c4a4c"  # as in base.css
LIGHTEST_GROUND = "#2d4d5f"  # that the accent stands on: a space in board.css
_TALLEST_LOGO = 340  # pixels: ample for the bar, and a larger one costs the table megabytes
_DARK_ENOUGH = 10  # against white, so that the page's quietest text can be read on it

log = logging.getLogger(__name__)


def look_json(look: LookConfig, languages: Iterable[str]) -> Json:
    return {
        "title": look.title or "",
        "invitations": {code: invitation_in(look, code) for code in languages},
        "stories": stories_of(look),
        "logo": look.logo is not None and not logo_fault(look.logo),
        "colours": colours(look),
    }


def colours(look: LookConfig) -> dict[str, str]:
    """Return the CSS variables. The bar gets the background itself, and the rest a dark shade."""
    found = {"brass": with_contrast(look.accent, LIGHTEST_GROUND)} if look.accent else {}
    if look.background:
        glow = with_contrast(look.background, WHITE, _DARK_ENOUGH)
        text = readable_on(look.background)
        found |= {
            "glow": glow,
            "dusk": mixed(glow, BLACK, 0.35),
            "card": mixed(glow, BLACK, 0.55),
            "felt": mixed(glow, BLACK, 0.7),
            "quiet": "#c4c6c8",
            "bar": look.background,
            "bar-text": text,
            "bar-accent": with_contrast(look.accent, look.background) if look.accent else text,
        }
    return found


def logo_routes(path: str, background: str | None) -> list[Route]:
    """Serve the logo as a new PNG, so that nothing else in its file is ever sent."""
    file = io.BytesIO()
    try:
        logo = read_logo(path)
        small = logo.reduce(math.ceil(logo.height / _TALLEST_LOGO))
        on_background(small, background or USUAL_GLOW).save(file, "PNG")
    except ValueError as error:
        log.warning("the page has no logo, as %s %s", path, error)
        return []

    async def serve(_request: web.Request) -> web.Response:
        return web.Response(body=file.getvalue(), content_type="image/png")

    return [Route(Need.NOTHING, "GET", "/page/logo.png", serve)]
