"""Checks that espeak-ng is installed and can open the sound device."""

import subprocess

from firmware_host.config.schema import SpeechConfig
from firmware_host.devices import speaker

from .findings import Finding, advice, fault, ok

_SILENCE = speaker.Text("a", "en", amplitude=0)
_DEVICES = (
    "plug a speaker in, set speech.device to a name from `aplay -L`, "
    "and see that the table's user is in the audio group"
)


def check_speech(config: SpeechConfig) -> Finding:
    finding = fault if config.enabled else advice  # a kiosk may well have no speaker
    try:
        done = subprocess.run(
            speaker.command(config, _SILENCE),
            input=_SILENCE.words.encode(),
            capture_output=True,
            timeout=10,
        )
    except OSError:
        return finding("speech", speaker.MISSING, f"run `sudo apt-get install {speaker.PROGRAM}`")
    except subprocess.TimeoutExpired:
        return finding("speech", f"the sound device {config.device} does not answer", _DEVICES)
    if complaint := speaker.error_of(config, done.returncode, done.stderr):
        return finding("speech", complaint, _DEVICES)
    return ok("speech", f"{speaker.PROGRAM} speaks on the sound device {config.device}")
