"""What a museum is handed with its exhibit. The words are in handover.md."""

import re
from pathlib import Path

from firmware_host.config import Config
from firmware_host.config.presets import BOARD
from firmware_host.games.spiral import BOARD_WIDTH

from ..paper.pages import pages
from ..paper.shapes import Sheet
from . import plinth

BOARD_CASE = (301, 335)  # the Tableside board's
_CONDITION = re.compile(r"<!-- (no )?([a-z ]+) -->")


def handover(config: Config) -> list[Sheet]:
    """Set the pages. A line with a `<!-- condition -->` is only for a config that meets it."""
    is_board, idle_seconds = config.preset == BOARD, config.kiosk.idle_seconds
    tones_follow_speech = config.speech.on_request and config.buzzer.driver != "active"
    has = {
        "board": is_board,
        "wired lights": not is_board and config.strip.driver != "none",
        "speech": config.speech.on_request,
        "fixed tones": config.buzzer.pin is not None and not tones_follow_speech,
        "audible": config.speech.on_request or config.buzzer.pin is not None,
        "knob": config.buttons.knob,
        "switch": config.buttons.switch is not None,
        "clock": config.clock.chip != "none",
        "large screen": config.panel.driver == "ssd1309",
        "warning": config.kiosk.warning_seconds > 0,
        "hours": config.kiosk.has_calendar,
    }
    lines = [
        _CONDITION.sub("", line)
        for line in Path(__file__).with_name("handover.md").read_text("utf-8").splitlines()
        if all(has[name] != bool(no) for no, name in _CONDITION.findall(line))
    ]
    text = "\n".join(lines).replace("$idle", f"{idle_seconds:g}")
    drawing = plinth.views(BOARD_CASE if is_board else (BOARD_WIDTH, BOARD_WIDTH), not is_board)
    return pages(text, figure=drawing)
