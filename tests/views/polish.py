"""The start of a catalogue in a language that has three plural forms."""

import polib

from tests.views import catalogues

POLISH = ["{count} gra", "{count} gry", "{count} gier"]


def start_polish(folder, forms=POLISH, rule=None):
    catalogues.main(["pl"])
    entries = polib.pofile(str(folder / "pl.po"))
    entries.find("{count} game").msgstr_plural = dict(enumerate(forms))
    entries.metadata["Plural-Forms"] = rule or entries.metadata["Plural-Forms"]
    entries.save()
