"""A kiosk's aids, from the pins to the texts that reach espeak-ng."""

import os
import random
import signal
from pathlib import Path

import pytest

from firmware_host.config import load_config
from firmware_host.devices.speaker import Speaker
from firmware_host.doctor.findings import Severity
from firmware_host.doctor.speech import check_speech
from tests.support.daemon_harness import DaemonHarness
from tests.support.daemon_process import eventually
from tests.support.screen_reading import reads
from tests.views.test_speech import next_press

pytestmark = pytest.mark.process

KIOSK = "kiosk.enabled = true\nkiosk.quick_start = true\nbuttons.switch = 16\n"


class Ears:
    """A program in espeak-ng's place, which notes what it is given and then does `then`."""

    def __init__(self, folder, monkeypatch, then=""):
        program, self._log = folder / "espeak-ng", folder / "calls"
        program.write_text(f'#!/bin/sh\necho "$$|$*|$(cat)" >> {self._log}\n{then}\n')
        program.chmod(0o755)
        self._log.touch()
        self._sent = self._heard = 0
        speak = Speaker.speak

        def speak_and_wait(speaker, text):
            """On a fake clock the next press would come at once, and cut every text short."""
            speak(speaker, text)
            self._sent += 1
            eventually(lambda: len(self.calls) == self._sent)

        monkeypatch.setattr(Speaker, "speak", speak_and_wait)
        monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")

    @property
    def calls(self):
        return [line.split("|") for line in self._log.read_text().splitlines()]

    def hear(self):
        new, self._heard = self.calls[self._heard :], self._sent
        return " ".join(text for _, _, text in new)


def kiosk(folder, more=""):
    (folder / "config.toml").write_text(KIOSK + more)
    return DaemonHarness(folder, load_config(folder / "config.toml"))


@pytest.mark.parametrize("game", ["Cocawount", "Coresachi"])
def test_a_whole_game_is_played_by_ear_alone(tmp_path, monkeypatch, game):
    ears, chance = Ears(tmp_path, monkeypatch), random.Random(1)
    with kiosk(tmp_path) as table:

        def does(button, seconds=0.06):
            table.tap(button, seconds).wait(1.1)
            return ears.hear()

        assert "STOP: leave" in does("next", 3.1)  # as the braille label says
        heard = does("stop")
        while "Game." not in heard:
            heard = does("next")
        while game not in heard:
            heard = does("forward")
        heard = does("roll")
        for _ in range(500):
            if "ROLL: play again" in heard:
                break
            press = next_press(heard, chance)
            heard = does(press) if press else table.wait(2) and ears.hear()
        (winner,) = table.position.winners
        assert f"{('Seat 1', 'Computer 2')[winner - 1]} wins!" in heard
        assert table.table.match.game.title == game
        table.wait(200)
        assert ears.hear() == "Still playing? Press any button."
        assert "speech" not in table.loop.health()


def is_stopped(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] == "T"


def test_a_hold_pauses_and_goes_on_and_repeats_and_a_press_interrupts(tmp_path, monkeypatch):
    ears = Ears(tmp_path, monkeypatch, then="exec sleep 60")
    with kiosk(tmp_path) as table:
        pid, _, instructions = table.tap("next", 3.1) and ears.calls[-1]
        for paused in True, False, True:
            table.wait(1).hold("next")
            eventually(lambda paused=paused: is_stopped(pid) == paused)
        assert ears.hear() == instructions
        table.tap("next forward")
        assert ears.hear() == "Volume. Normal. Loud."
        assert not Path(f"/proc/{pid}").exists()
        pid, options, _ = ears.calls[-1]
        assert "-a 170" in options
        os.kill(int(pid), signal.SIGTERM)  # it has finished
        eventually(lambda: table.loop.health()["speech"] != "ok")
        assert "Volume. Loud." in eventually(lambda: table.wait(1).hold("next") and ears.hear())


def test_the_switch_is_shown_and_spoken_and_its_choices_wait_for_the_voice(tmp_path, monkeypatch):
    ears = Ears(tmp_path, monkeypatch)
    with kiosk(tmp_path, "speech.enabled = true") as table:
        table.tap("switch")
        assert ears.hear().endswith("NEXT: more. start.")
        assert eventually(lambda: table.wait(1) and ears.hear()) == "FORWARD."
        assert reads(table.panel(), "Just me")
        assert table.tap("switch").field == ("Players", "2")


def test_an_empty_jack_is_never_a_fault(tmp_path):
    with kiosk(tmp_path) as table:
        for _ in range(31):
            table.tap("roll stop forward").wait(70)
        assert (table.table.status.silent, table.table.gestures.stuck) == ((), ())


def test_with_no_voice_play_goes_on_and_the_doctor_only_advises(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with kiosk(tmp_path) as table:
        table.tap("next", 3.1).tap("stop roll")
        eventually(lambda: table.loop.health()["speech"] == "espeak-ng is not installed")
        assert (table.table.mode, table.table.large_type) == ("play", True)
    assert check_speech(load_config(tmp_path / "config.toml").speech).verdict is Severity.ADVICE
