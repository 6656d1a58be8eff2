"""The image as its owner meets it: the card in a laptop, a USB stick, and the root helper."""

import json
import subprocess
import time
from contextlib import closing

from firmware_host.views.graphics.fonts import LARGE
from tests.support.programs import need
from tests.support.screen_reading import reads

from . import images
from .machine import Guest
from .playing import sees

# A Bonnet, or a reference build that has not been set up, with the tests' line to it on the UART.
WITH_CONTROL = '[control]\nport = "/dev/serial0"\n'
PARTS = f'preset = "auto"\n{WITH_CONTROL}'
AS_THE_TABLE = "setpriv --reuid tableside --regid tableside --clear-groups"
ASK = """
import json, sys
from firmware_host.system.client import HelperError, ask
try:
    print(json.dumps(ask(sys.argv[1], **json.load(sys.stdin))))
except HelperError as error:
    print(json.dumps({"error": str(error)}))
"""


def edit_card(pi, text):
    """While the power is off, and as Notepad saves it."""
    file = pi.home / "tableside.toml"
    file.write_text(text, "utf-8-sig", newline="\r\n")
    pi.disk.write_boot(file)


def finish_first_boot(pi):
    pi.run("while [ -e /opt/tableside/first-boot ]; do sleep 2; done", seconds=3000)


def booted_image(hdmi=False):
    """The image after its first boot. Its card has asked for the UART, which took another."""
    image = images.hdmi_image() if hdmi else images.tableside_image()

    def build(path):
        pi = Guest(path.with_name("guest"), image, parts=PARTS)
        edit_card(pi, WITH_CONTROL)
        with closing(pi):
            pi.switch_on()
            pi.wait_until_off()
            pi.power_on()
            finish_first_boot(pi.wait_for_table())
            pi.compile_imports()
            pi.shut_down()
            pi.card.rename(path)

    return images.cached("booted", image.name, build)


def ask_root(pi, action, **arguments):
    """As the daemon asks, and as its user."""
    pi.write("/run/ask.py", ASK)
    command = f"{AS_THE_TABLE} /opt/tableside/current/bin/python /run/ask.py {action}"
    return json.loads(pi.run(command, json.dumps(arguments).encode(), seconds=1800))


def choose(pi, entry):
    """An entry of the menu "This table", by the table's own buttons."""
    pi.contact("undo", (True, 1.5), (False, 0.3))
    for label in "This table", entry:
        for _ in range(30):
            if reads(pi.wires.picture(), label, faces=(LARGE,)):
                break
            answer(pi, "next")
        sees(pi, label)
        answer(pi, "roll")
    time.sleep(1)  # or the next ROLL would be taken for a double tap


def answer(pi, *buttons):
    """Presses slowly enough not to be taken for a double tap, and waits for each to show."""
    for button in buttons:
        time.sleep(0.7)
        before = pi.wires.picture()
        pi.tap(button)
        pi.eventually(lambda before=before: pi.wires.picture() != before)
        time.sleep(0.3)


def usb_stick(path, files):
    """A FAT stick with these files, by the names that they are to have."""
    subprocess.run([need("mkfs.vfat"), "-C", path, "300000"], check=True, capture_output=True)
    for name, file in files.items():
        subprocess.run([need("mcopy"), "-i", path, file, f"::{name}"], check=True)
    return path
