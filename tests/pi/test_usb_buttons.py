"""USB buttons, from the kernel's uinput to the installed service in its sandbox."""

import time
from pathlib import Path

from tests.pi.conftest import REFERENCE
from tests.pi.playing import sees

NAMES = ("ROLL", "STOP", "BACK", "FORWARD", "NEXT", "UNDO")
LEFT, RIGHT = ("3 0 0", "3 0 127"), ("3 0 255", "3 0 127")


def key(code):
    return f"1 {code} 1", f"1 {code} 0"


class Gamepad:
    """`layout` has the events of a press and of a release, for each of the six."""

    def __init__(self, pi, name, *layout):
        self.pi, self.name, self.pipe = pi, name, f"/run/{name}"
        self.layout = dict(zip(NAMES, layout, strict=True))
        pi.write("/run/gamepad.py", (Path(__file__).parent / "guest/gamepad.py").read_text())

    def plug(self):
        pi, line = self.pi, f"using {self.name}"
        before = pi.log().count(line)
        pi.run(f"rm -f {self.pipe}; mkfifo {self.pipe}")
        pi.run(f"python3 /run/gamepad.py {self.name} {self.pipe} >/dev/null 2>&1 &")
        pi.eventually(lambda: pi.log().count(line) > before)
        return self

    def send(self, *lines):
        self.pi.run(f"cat >{self.pipe}", "".join(f"{line}\n" for line in lines).encode())

    def tap(self, button):
        time.sleep(1.2)  # or it could be a double tap
        self.send(*self.layout[button])

    def map(self):
        self.tap("UNDO")
        for button in NAMES:
            sees(self.pi, "Map buttons", button)
            self.tap(button)
        self.pi.eventually(lambda: self.pi.control.state()["mode"] != "menu")
        return self

    def grabbed(self):
        self.send("grabbed /run/answer")
        return self.pi.run(
            "until [ -s /run/answer ]; do sleep 1; done; cat /run/answer; rm /run/answer"
        )


def adds(pi, pad, button):
    before = len(pi.control.record())
    pad.tap(button)
    return pi.eventually(lambda: pi.control.record()[before:])[0].split()[0]


def test_two_gamepads_come_late_are_grabbed_and_mapped_and_outlast_a_replug_and_a_restart(pi):
    def health():
        return pi.control.state()["health"]["usb"]

    pi.configure(f'[buttons]\ndriver = "usb"\n{REFERENCE}')
    assert health() == "no USB buttons are plugged in"
    north = Gamepad(pi, "North", key(288), key(289), LEFT, RIGHT, key(290), key(291)).plug().map()
    south = Gamepad(pi, "Southern", *map(key, range(299, 293, -1))).plug().map()
    assert (north.grabbed(), south.grabbed(), health()) == ("True", "True", "ok")
    assert "North, at /dev/input/event" in pi.run("tableside doctor")

    pi.control.do("NEW coresachi 2")
    assert adds(pi, north, "ROLL") == "roll"
    north.send(RIGHT[0])  # held, to go the whole way
    sees(pi, "UNDO", "STOP")  # the keys, once every step has been made
    north.send("unplug")
    assert adds(pi, south, "STOP") == "move"

    south.send("unplug")
    pi.eventually(lambda: health() != "ok")
    assert pi.control.state()["stuck"] == []
    north.plug()
    pi.run("systemctl stop tableside")
    assert north.grabbed() == "False"
    pi.wait_for_table().control.do("NEW coresachi 2")
    pi.eventually(lambda: health() == "ok")
    assert adds(pi, north, "ROLL") == "roll"
