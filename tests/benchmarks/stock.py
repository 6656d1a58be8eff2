"""The peer for the panel: our screens, drawn and sent the way that luma's own examples do it."""

import time
from unittest import mock

from luma.core.render import canvas

from firmware_host.config import Config
from firmware_host.table.input.gestures import PRESS_QUIET
from firmware_host.views.graphics.canvas import PAGE, Canvas
from firmware_host.views.screens import paint
from tests.support.probed_rig import ProbedRig
from tests.support.wires import stock_luma


def texts_of(table, now):
    """Where each text stands on our screen. Its frames, die and icons are left out."""
    texts, write = [], Canvas.write

    def note(self, words, page, *arguments, **options):
        columns = write(self, words, page, *arguments, **options)
        texts.append(((columns.start, page * PAGE), self.read(words)))
        return columns

    with mock.patch.object(Canvas, "write", note):
        paint(table, now)
    return texts


class StockLoop:
    """It is given each screen ready-made, and has no rules, lights or journal."""

    def __init__(self, hz):
        config = Config()
        rig = ProbedRig(config)
        self.device, self.bus = stock_luma(rig, config.panel), rig.panel_bus
        self.bus.hz, self.bus.timed = hz, True

    def answer(self, texts):
        """The seconds from a button's edge until these texts are on the panel."""
        began = time.perf_counter()
        time.sleep(PRESS_QUIET)
        with canvas(self.device) as draw:
            for place, text in texts:
                draw.text(place, text, fill="white")
        return time.perf_counter() - began
