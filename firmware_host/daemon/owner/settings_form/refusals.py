"""Reword refusals for an owner: translated, and naming settings by their labels.

The checks themselves speak to somebody who edits a file. Each is recognised here by a few of its
words, and tests/owner/test_form.py provokes each refusal of a field.
"""

import re

from firmware_host.common.errors import CommandError
from firmware_host.table import Phrase, say, verbatim
from firmware_host.table.phrases import Catalogue

from .fields import FIELDS

_NEEDS = say("“{one}” needs “{other}” as well.")
_CLASH = say("“{one}” does not go with the choice for “{other}”. Change one of them.")


def _about(text: Phrase, one: str, other: str) -> Phrase:
    return say(text.text, one=FIELDS[one].label, other=FIELDS[other].label)


# The first pattern that is found applies. Its groups fill in the text, and a key becomes its label.
# fmt: off
OF_A_FIELD = {
    r"(?s)^(?P<why>\S+: line \d.*)": say("This file cannot be used. {why}"),
    r"needs a language's": say("Name the file by its language, as in nl.po or story.nl.txt."),
    r'"(?P<code>\S+)" is not a choice.*"en"': say("The table has no catalogue for {code}."),
    r"never open the service menu": say(
        "Set a “{code}” first, or staff could never open the service menu again.",
        code=FIELDS["kiosk.code"].label),
    r"hit on this code": say(
        "Visitors could guess this. Use at least 8 presses, of more than one button."),
    r"could be guessed": say("This could be guessed. Use at least 8 characters."),
    r"must be over 0, up to (?P<high>\d+)": say(
        "That is out of range. Give a number above 0, up to {high}."),
    r"must be (?P<low>\w+) to (?P<high>\w+)": say(
        "That is out of range. Give a number from {low} to {high}."),
    r"not a whole number": say("Give a whole number."),
    r"not a (finite )?number": say("Give a number, in digits alone."),
    r"two ways; write (?P<one>[\d.]+) or (?P<other>[\d.]+)": say(
        "This can be read in two ways. Write {one} or {other}."),
    r"(shorten it to|value is over) (?P<most>\d+)": say(
        "This is too long. Shorten it to {most} characters."),
    r"give at most (?P<most>\d+)": say("There are too many. Keep at most {most}."),
    r"control character|cannot be shown": say(
        "This holds an invisible control character. Type it afresh."),
    r"is not a day|cannot read the hours": say("Give each row its days and both its times."),
    r"never opens": say("Give an opening time, and a different closing time."),
    r"write a date and its hours": say("Give each row a date and both its times."),
    r"cannot read the date|no day of the year": say("Choose a date in each row."),
    r"ends before it begins": say("The last day is before the first."),
    r"cannot be a name; use 1 to (?P<most>\d+)": say(
        "Give each seat a name of up to {most} characters, or remove it."),
    r"break a game record|seat's number": say(
        "A name needs a letter. It cannot hold a comma or #, or begin with a colon."),
    r"seat (?P<seat>\d) has no name": say("Seat {seat} needs the name of a person."),
    r"seats (?P<one>\d) and (?P<other>\d) are both": say(
        "Seats {one} and {other} have the same. Change one of them."),
    r"kept for the pieces of no seat": say("Amber is for the pieces of no seat. Choose another."),
    r"a light cannot show": say("A light cannot show so dark a colour. Choose a brighter one."),
    r"is not a (known )?colour": say("This is not a colour. Tap the swatch to choose one."),
    r"two are for one language": say("Two are for the same language. Keep one of them."),
    r"a drawing, not a picture": say("An SVG or a PDF will not do. Save it as a PNG first."),
    r"not a picture|cut short or damaged|is blank": say(
        "No picture can be read in this file. Save it again as a PNG or a JPEG."),
    r"pixels wide": say("This picture is too large. Save it about 1000 pixels wide."),
    r"one line of (?P<low>\d+) to (?P<high>\d+)": say(
        "The file has to hold one line of {low} to {high} letters or digits, without accents."),
    r"no usable password": say("The file has to hold only the password, as plain text."),
    r"no usable certificate": say("There is no certificate in this file."),
    r"[Nn]o such file": say("The file is no longer on the table. Choose it again."),
    r"GPIO (?P<pin>\d+) is used twice, by .*?(?P<one>[a-z]+\.\w+).* and .*?(?P<other>[a-z]+\.\w+)":
        say("GPIO {pin} is used twice, by “{one}” and “{other}”. Change one of them."),
    r"has a switch on GPIO (?P<pin>\d+)": say(
        "This board has a switch on GPIO {pin}. Use another pin."),
    r"give one for all 101|both have pixel": say("Give each of the 101 spaces a light of its own."),
    r"8 to 63 characters": say("A Wi-Fi password has 8 to 63 characters."),
    r"at most 32 bytes": say("This is too long for the name of a Wi-Fi network."),
    r"both on SPI": _about(_CLASH, "strip.spi_port", "panel.spi_port"),
    r"has no CE": _about(_CLASH, "panel.spi_device", "panel.spi_port"),
    r"has no I2C": _about(_CLASH, "panel.bus", "panel.driver"),
    r"has 128 rows": _about(_CLASH, "panel.height", "panel.driver"),
    r"controller has a port": _about(_CLASH, "strip.port", "strip.driver"),
    r"network has a host": _about(_CLASH, "strip.host", "strip.driver"),
    r"carries three colours": _about(_CLASH, "strip.order", "strip.driver"),
    r"makes a strip of": _about(_CLASH, "strip.offset", "strip.layout"),
    r"a knob is on the pins": _about(_CLASH, "buttons.knob", "buttons.driver"),
    r"USB buttons are off": _about(_CLASH, "buttons.usb_devices", "buttons.driver"),
    r"for an active buzzer": _about(_CLASH, "buzzer.active_low", "buzzer.driver"),
    r"this same serial port": _about(_CLASH, "control.port", "strip.port"),
    r"has port \d+ too": _about(_CLASH, "control.tcp", "web.address"),
    r"needs (?P<other>strip\.\w+)": say(_NEEDS.text, one=FIELDS["strip.driver"].label),
    r"nothing is encrypted": _about(_NEEDS, "mqtt.ca_file", "mqtt.tls"),
    r"needs its user": _about(_NEEDS, "mqtt.password_file", "mqtt.username"),
    r"until its country": _about(_NEEDS, "wifi.name", "wifi.country"),
    r"needs its network": _about(_NEEDS, "wifi.password", "wifi.name"),
    r"is not an? (address|host|site)|no port|on port 0": say(
        "This is not a usable address. Write it like the example."),
    r"serial port|path is not whole|neither a path": say(
        "This is not a serial port. Write it like the example."),
    r"not safe in an MQTT topic": say("Use only letters, digits, dots, dashes and underscores."),
}
OF_A_JOB = {
    r"the table is busy": say("the table is busy; answer what it is asking, or wait a moment"),
    r"the file is over (?P<most>\d+) MB": say("the file is over {most} MB"),
    r"no room.*free (?P<more>\d+) MB": say("the card has no room for it; free {more} MB"),
    r"no room|No space left|disk is full": say("the card has no room for it"),
    r"not a Tableside backup": say("it is not a Tableside backup"),
    r"not a Tableside update": say("it is not a Tableside update"),
    r"no zip file": say("it is cut short, damaged or no zip file"),
    r"from a newer release": say("it is from a newer release; update this table first"),
    r"no backup has been restored": say("no backup has been restored here"),
}
# fmt: on


def explained(error: CommandError, words: Catalogue) -> dict[str, object]:
    """Return the answer to a refused request: `faults` by key, and all of it as one `error`."""
    faults = {key: _reworded(cause, OF_A_FIELD, words) for key, cause in error.causes.items()}
    named = (f"{words.translate(_label(key))}: {cause}" for key, cause in faults.items())
    return {"error": " ".join(named) or _reworded(str(error), OF_A_JOB, words), "faults": faults}


def _reworded(cause: str, known: dict[str, Phrase], words: Catalogue) -> str:
    """Reword a cause. One that is not listed stays as it is, which is better than hiding it."""
    for pattern, text in known.items():
        if found := re.search(pattern, cause):
            values = {name: _label(it) for name, it in found.groupdict().items()}
            return words.translate(say(text.text, **dict(text.values), **values))
    return cause


def _label(key: str) -> Phrase:
    return FIELDS[key].label if key in FIELDS else verbatim(key)
