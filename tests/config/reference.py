"""Writes the reference at the end of docs/makers/configure.md: python -m tests.config.reference"""

from firmware_host.config import Config
from firmware_host.config.descriptions import HEADINGS, description
from firmware_host.config.keys import SETTINGS
from firmware_host.config.presets import PRESETS, build
from firmware_host.config.writer import allowed, as_toml
from tests.support.programs import ROOT

PAGE = ROOT / "docs/makers/configure.md"
MARK = "<!-- The rest is written from the schema by: python -m tests.config.reference -->"
PINS = "A *pin* is a BCM (GPIO) number, 0 to 27."


def refreshed(page):
    lines = [page[: page.index(MARK)] + MARK, "", PINS, "", "### preset", ""]
    lines += [description("preset") + " Blank is as in `reference`.", "", *_presets()]
    for section, purpose in HEADINGS.items():
        rows = [
            [f"`{each.name}`", _value(each, Config()), _takes(each), description(each.key)]
            for each in SETTINGS.values()
            if each.section == section
        ]
        lines += ["", f"### [{section}]", "", purpose, ""]
        lines += _table(["Key", "Default", "Takes", "Meaning"], rows)
    return "\n".join(lines) + "\n"


def _presets():
    configs = [build({"preset": name}) for name in PRESETS]
    rows = [
        (f"`{key}`", *(_value(setting, config) for config in configs))
        for key, setting in SETTINGS.items()
        if key != "preset"
    ]
    rows = [
        [key, usual, *("" if value == usual else value for value in others)]
        for key, usual, *others in rows
        if set(others) != {usual}
    ]
    return _table(["Key", *(f"`{name}`" for name in PRESETS)], rows)


def _takes(setting):
    """The page gives the range of a pin once, above the tables."""
    return allowed(setting).replace("a BCM pin, 0 to 27", "a pin")


def _value(setting, config):
    return f"`{as_toml(setting, setting.value_in(config))}`"


def _table(heads, rows):
    head, *body = (f"| {' | '.join(row)} |".replace("  |", " |") for row in (heads, *rows))
    return [head, "|---" * len(heads) + "|", *body]


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text()))
