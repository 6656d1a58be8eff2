"""Speaks each saved change of the table. The speech code is only imported once speech is on."""

from typing import TYPE_CHECKING

from firmware_host.config.schema import SpeechConfig
from firmware_host.devices import PartStatus
from firmware_host.table import Table
from firmware_host.table.events import Spoken

from .event_queue import EventQueue

if TYPE_CHECKING:
    from firmware_host.devices.speaker import Speaker

AMPLITUDES = (0, 40, 100, 170)  # espeak-ng's, for each of the menu's levels


class Speech:
    def __init__(self, config: SpeechConfig, table: Table, event_queue: EventQueue) -> None:
        self._config, self._event_queue = config, event_queue
        self._status = PartStatus("speech", event_queue.nudge)
        self._speaker: Speaker | None = None
        self._before: Table | None = None
        self.follow(table)

    def health(self) -> dict[str, str]:
        return {self._status.name: self._status.text} if self._speaker else {}

    def follow(self, table: Table) -> None:
        if not table.speech:
            self.close()
            return
        from firmware_host.devices.speaker import Speaker, Text
        from firmware_host.views.speech import asks_again, utterance

        if self._speaker is None:
            self._speaker = Speaker(self._config, self._status, self._finished)
        before, self._before = self._before, table
        if said := utterance(before, table):
            if asks_again(before, table) and self._speaker.pause_or_go_on():
                return
            if said.interrupts:
                self._speaker.cut_short()
            if said.text:
                self._speaker.speak(Text(said.text, said.language, AMPLITUDES[table.speech]))

    def _finished(self) -> None:
        if (table := self._before) and table.visit.scanning:
            self._event_queue.submit(Spoken())

    def close(self) -> None:
        if self._speaker:
            self._speaker.close()
        self._speaker = self._before = None
