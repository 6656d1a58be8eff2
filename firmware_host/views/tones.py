"""The buzzer's tune for each cue. The notes lie between 2 and 4 kHz, where a piezo is loud."""

from typing import NamedTuple

from firmware_host.table import Table
from firmware_host.table.cues import CueKind
from firmware_host.table.scenes import Attract, in_service

from .graphics.dice_pictures import TUMBLE_FRAMES, TUMBLE_SECONDS

Tone = tuple[float, float]  # hertz (0 is a rest), and seconds

REST = 0.0
C, D, E, F, G, A, B = 2093.0, 2349.3, 2637.0, 2793.8, 3136.0, 3520.0, 3951.1
# The wave's amplitude at each setting: steps of 12 dB, as the ear hardly notices less.
AMPLITUDES = (0.0, 1 / 16, 1 / 4, 1.0)

TUNES: dict[CueKind, tuple[Tone, ...]] = {
    CueKind.QUIET: (),
    CueKind.AGAIN: ((E, 0.02),),
    CueKind.CLICK: ((G, 0.02),),
    CueKind.REFUSED: ((C, 0.16),),
    CueKind.UNDONE: ((A, 0.05), (E, 0.07)),
    CueKind.BEGUN: ((C, 0.08), (F, 0.08), (A, 0.14)),
    CueKind.ROLLED: ((A, 0.07),),
    CueKind.MOVED: ((E, 0.06),),
    CueKind.BONUS: ((C, 0.05), (E, 0.05), (G, 0.05), (A, 0.1)),
    CueKind.BANKED: ((C, 0.07), (G, 0.13)),
    CueKind.BUST: ((G, 0.11), (E, 0.11), (C, 0.24)),
    CueKind.THREAT: ((A, 0.04), (REST, 0.04), (A, 0.04), (E, 0.08)),
    CueKind.OUT: ((A, 0.12), (F, 0.12), (D, 0.12), (C, 0.26)),
    CueKind.OVER: ((C, 0.11), (E, 0.11), (F, 0.11), (A, 0.2), (F, 0.1), (A, 0.35)),
    CueKind.WARNING: ((B, 0.15), (G, 0.2), (REST, 0.1), (B, 0.15), (G, 0.2)),
    CueKind.TEST_CUE: ((G, 0.02), (REST, 0.06), (G, 0.02)),
    CueKind.SCALE: tuple((note, 0.14) for note in (C, D, E, F, G, A, B)),
}
_TICK = 0.015
# The same whatever was rolled, and exactly as long as the tumble.
RATTLE: tuple[Tone, ...] = tuple(
    tone
    for note in (E, A, G, B)
    for tone in ((note, _TICK), (REST, TUMBLE_SECONDS / TUMBLE_FRAMES - _TICK))
)


class Tune(NamedTuple):
    tones: tuple[Tone, ...]
    volume: float


def tune(table: Table) -> Tune:
    cue, volume = table.cue, table.settings.volume
    if not volume or table.dark or isinstance(table.scene, Attract):
        return Tune((), 0.0)
    if not in_service(table.scene):  # one control for all that a visitor hears: 36 CFR 1194, 402.3
        volume = table.visit.speech or volume
    return Tune((RATTLE if cue.tumbles else ()) + TUNES[cue.kind], AMPLITUDES[volume])
