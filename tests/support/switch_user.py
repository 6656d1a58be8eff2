"""A visitor at a table on a fake clock, who hears it speak, and may have only a single switch."""

from firmware_host.table import Button, KioskLimits, TableConfig
from firmware_host.table.events import Spoken
from firmware_host.table.input.scanning import DEAF_SECONDS
from firmware_host.views.languages import translate
from firmware_host.views.screens import large_type
from firmware_host.views.speech import utterance
from tests.support.table_harness import TableHarness

LANGUAGES = (("en", "English"), ("de", "Deutsch"))
KIOSK = TableConfig(kiosk=KioskLimits(quick_start=True), languages=LANGUAGES, has_switch=True)
FAMILY = TableConfig(has_switch=True)


class AidedVisitor(TableHarness):
    def __init__(self, table_config=KIOSK, *arguments, **options):
        super().__init__(table_config, *arguments, **options)
        self.said, self.presses = [], 0

    def send(self, event, actor=None):
        before = self.table
        super().send(event, actor)
        if self.table.speech and (said := utterance(before if before.speech else None, self.table)):
            self.said.append(said)
        return self

    def hear(self):
        said, self.said = self.said, []
        return " ".join(each.text for each in said)

    def asks_for_speech(self):
        return self.tap("next", 3.1).wait(1)

    @property
    def choice(self):
        """What the lit bar says."""
        label = large_type.switch_choice(self.table)
        return label if isinstance(label, str) else translate(label, self.table.language)

    def next_choice(self):
        if self.table.speech:
            self.send(Spoken())
        return self.wait(self.table.visit.next_choice_at - self.now + 0.01)

    def hits(self):
        self.presses += 1
        return self.tap(Button.SWITCH).wait(1.1)

    def picks(self, *choices):
        """Wait for each choice to show, and press."""
        for choice in choices:
            self.wait(max(self.table.cue.at + DEAF_SECONDS - self.now, 0))
            while self.choice != choice:
                assert self.choice, f"{choice} was never offered"
                self.next_choice()
            self.hits()
        return self

    def round(self):
        """List the choices, letting them pass once."""
        seen = []
        while self.choice not in seen:
            seen.append(self.choice)
            self.next_choice()
        return seen
