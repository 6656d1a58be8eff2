"""The guided set-up of a table's parts. A pin is only read until somebody says what is on it.

A step that changes anything ends in a restart, after which the set-up goes on with the next.
"""

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from firmware_host.config import Config
from firmware_host.config.presets import PRESETS, SPARE_SWITCHES
from firmware_host.config.wiring import SPI_PINS, button_pins, free_pins, pins_in_use
from firmware_host.devices.probing import watched_pins
from firmware_host.devices.strip.mixer import colour_order
from firmware_host.table import SIX_BUTTONS, Phrase, say, verbatim
from firmware_host.table.events import OwnerIn
from firmware_host.table.scenes import Question

from .service import SESSION_SECONDS, OwnerService

Edits = dict[str, str | int | None]

TITLE = say("Set up parts")
HAT = "waveshare-hat"
HAT_KEYS = (21, 20, 16)  # its joystick shares pins with the reference build
BUZZER_PIN = 12
STRIP_PIN = SPI_PINS[0]["MOSI"]
_NO_OR_YES = say("No"), say("Yes")
_NEXT = say("go on")
_COLOURS = {"r": say("red"), "g": say("green"), "b": say("blue")}
_ON_SPI: Mapping[str, str | int] = {"panel.bus": "spi", "panel.dc_pin": 24, "panel.reset_pin": 25}
_ON_I2C = {"panel.bus": "i2c", "panel.reset_pin": "none"}
_PANELS: Mapping[str, Mapping[str, str | int]] = {
    "SH1106, I2C": {"panel.driver": "sh1106", **_ON_I2C},
    "SSD1306, I2C": {"panel.driver": "ssd1306", **_ON_I2C},
    "SSD1309, I2C": {"panel.driver": "ssd1309", **_ON_I2C},
    "SH1107, I2C": {"panel.driver": "sh1107", **_ON_I2C},
    "SH1106, SPI": {"panel.driver": "sh1106", **_ON_SPI},
    "SSD1306, SPI": {"panel.driver": "ssd1306", **_ON_SPI},
    "SSD1309, SPI": {"panel.driver": "ssd1309", **_ON_SPI},
    "SSD1322, SPI": {"panel.driver": "ssd1322", **_ON_SPI},
}


def offer(owner: OwnerService) -> None:
    """At the start of a table whose preset is "auto"."""
    if owner.is_dark:
        if owner.is_new:
            owner.loop.submit(OwnerIn(SESSION_SECONDS))
        watching = watched_pins(owner.wires.pins, free_pins(owner.config), partial(_heard, owner))
        owner.pin_watch.enter_context(watching)
    elif not owner.config.kiosk.enabled and owner.loop.table.match is None:
        text = say("Ready to play. Lights, a buzzer or buttons of your own need a short set-up.")
        with _listening(owner, besides=SPARE_SWITCHES["adafruit-bonnet"]):
            asking = Question(verbatim("Tableside"), text, say("play"), offer=True)
            owner.dialogs.ask(asking, math.inf)
        go_on(owner)


def go_on(owner: OwnerService, first: str | None = None) -> None:
    names = list(_STEPS)
    for at in range(names.index(first) if first in names else 0, len(names)):
        edits = _STEPS[names[at]](owner)
        again = names[at] == "panel"  # until the answer is yes
        if edits and _apply(owner, edits, names[at + (not again)]):
            return


def wait_for_press(owner: OwnerService, seconds: float) -> None:
    """Raises `NoAnswerError` unless a button is pressed, on whichever pin."""
    asking = Question(
        TITLE, say("Press any button"), None, listens=True, firm=True, sources=owner.own_buttons
    )
    with _listening(owner):
        owner.dialogs.ask(asking, seconds)


def _apply(owner: OwnerService, edits: Edits, then: str) -> bool:
    from .actions import change

    return change(owner, edits, then) is not None


@contextmanager
def _listening(owner: OwnerService, besides: Collection[int] = ()) -> Iterator[None]:
    """A table with no panel listens all the time."""
    free = [] if owner.is_dark else [it for it in free_pins(owner.config) if it not in besides]
    with watched_pins(owner.wires.pins, free, partial(_heard, owner)):
        yield


def _heard(owner: OwnerService, pin: int) -> None:
    """A press on a pin that nothing uses."""
    if (question := owner.dialogs.question) and (question.listens or question.offer):
        owner.dialogs.answer(str(pin))
    elif owner.is_dark and pin in HAT_KEYS and not owner.dialogs.busy:
        owner.start_job(TITLE, lambda: _apply(owner, {"preset": HAT}, "finish"))


def _choose(
    owner: OwnerService, text: Phrase, *options: Phrase, chosen: int = 0, light: str = ""
) -> int:
    asking = Question(TITLE, text, _NEXT, options=options, chosen=chosen, light=light)
    return owner.dialogs.choose(asking)


def _buttons(owner: OwnerService) -> Edits:
    config = owner.config.buttons
    if config.driver != "pins" or config.knob:  # USB buttons are mapped at their first press
        return {}
    pins = button_pins(config)
    found: dict[str, int] = {}
    with _listening(owner):
        while len(found) < len(SIX_BUTTONS):
            button = SIX_BUTTONS[len(found)]
            asking = Question(
                TITLE,
                say("Press the button for"),
                None,
                options=(verbatim(button.name),),
                listens=True,
                sources=owner.own_buttons,
            )
            heard = owner.dialogs.ask(asking)
            if isinstance(heard, int):  # the page skips this step
                return {}
            if (pin := pins[heard] if heard in pins else int(heard)) not in found.values():
                found[button] = pin
    return {f"buttons.{name}": pin for name, pin in found.items() if pin != pins[name]}


def _panel(owner: OwnerService) -> Edits:
    panel = owner.config.panel
    if panel.driver == "none":
        return {}
    answers = say("Yes"), say("Upside down"), say("Noise at an edge"), say("No")
    answer = 3 if owner.is_dark else _choose(owner, say("Can you read this?"), *answers)
    if answer == 1:
        return {"panel.rotation": 180 - panel.rotation}
    if answer == 2:
        return {"panel.driver": "ssd1306" if panel.driver == "sh1106" else "sh1106"}
    if answer == 0:
        return {}
    text = say("Which screen is it? On SPI, DC is GPIO 24 and RES is GPIO 25.")
    kinds = *map(verbatim, _PANELS), verbatim("Waveshare HAT"), say("No screen")
    hat = {key: None for key in PRESETS[HAT] if key.startswith("panel.")}
    edits = *_PANELS.values(), {**hat, "preset": HAT}, {"panel.driver": "none"}
    return dict(edits[_choose(owner, text, *kinds)])


def _extras(owner: OwnerService) -> Edits:
    config, edits = owner.config, Edits()
    users = pins_in_use(config)
    if config.buzzer.pin == BUZZER_PIN or not (config.buzzer.pin or BUZZER_PIN in users):
        text = say("Is a buzzer wired to GPIO {pin}?", pin=BUZZER_PIN)
        fitted = _choose(owner, text, *_NO_OR_YES, chosen=config.buzzer.pin is not None)
        if bool(fitted) != (config.buzzer.pin is not None):
            edits["buzzer.pin"] = BUZZER_PIN if fitted else "none"
    on_spi = config.strip.driver == "spi" and config.strip.spi_port == 0
    if on_spi or (config.strip.driver == "none" and STRIP_PIN not in users):
        text = say("Are the board's lights wired to GPIO {pin}?", pin=STRIP_PIN)
        if bool(fitted := _choose(owner, text, *_NO_OR_YES, chosen=on_spi)) != on_spi:
            edits["strip.driver"] = "spi" if fitted else "none"
    return {**_in_place_of_auto(config), **edits}


def _in_place_of_auto(config: Config) -> Edits:
    """The same parts, said in full, so that the table does not look for them again."""
    if config.preset != "auto":
        return {}
    return {
        "preset": "reference",
        "panel.address": config.panel.address,
        "strip.driver": config.strip.driver,
        "buzzer.pin": "none" if config.buzzer.pin is None else config.buzzer.pin,
    }


def _colours(owner: OwnerService) -> Edits:
    """What shows where red was sent is the colour that has red's place in the strip's order."""
    strip = owner.config.strip
    if strip.driver == "none":
        return {}
    left, seen = list(_COLOURS), {}
    for sent in "rg":
        options = *(_COLOURS[it] for it in left), say("None")
        if (answer := _choose(owner, say("Which colour is lit?"), *options, light=sent)) == len(
            left
        ):
            owner.tell(TITLE, say("Check the lights' power, ground and data wire."))
            return {}
        seen[sent] = left.pop(answer)
    seen["b"] = left[0]
    order = "".join(seen.get(letter, letter) for letter in colour_order(strip))
    return {} if order == colour_order(strip) else {"strip.order": order}


def _finish(owner: OwnerService) -> Edits:
    owner.tell(TITLE, say("The table is set up."))
    return {}


_STEPS: Mapping[str, Callable[[OwnerService], Edits]] = {
    "buttons": _buttons,
    "panel": _panel,
    "extras": _extras,
    "colours": _colours,
    "finish": _finish,
}
