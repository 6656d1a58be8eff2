"""A table and its page in this process, on the real clock, where a test can see the emulators."""

import threading
from contextlib import ExitStack

from firmware_host.config import load_config
from firmware_host.daemon.assembly import Build, assembled
from firmware_host.daemon.event_queue import EventQueue
from firmware_host.daemon.remotes import PageServers
from firmware_host.daemon.web_sources import serve
from firmware_host.records import read_record
from firmware_host.remote.virtual_rig import VirtualRig
from firmware_host.table import Button, Press, Source
from firmware_host.table.commands.invitations import Invite
from tests.support.commands import as_event
from tests.support.daemon_harness import loaded_dice
from tests.support.daemon_process import PATIENCE, eventually
from tests.support.table_harness import Harness

RACE = "game cocawount\nplayers 2"
SQUEEZE = "game coresachi\nplayers 3"
INVITING = '[web]\ninvite = "127.0.0.1:0"\n'


class Served(Harness):
    """Use it in `with`. `faces` are the next rolls, and `edges` all that pages did to the pins."""

    def __init__(self, directory, record=None, config="", port=0):
        directory.mkdir(parents=True, exist_ok=True)
        (directory / "config.toml").write_text(config)
        config = load_config(directory / "config.toml")
        self.faces, self.edges = [], []
        self.rig, self._event_queue, self._stack = VirtualRig(config), EventQueue(), ExitStack()
        self._press, self.rig.press = self.rig.press, self._note
        dice = loaded_dice(self.faces)
        loaded = read_record(record) if record else None
        self.loop = self._stack.enter_context(
            assembled(
                [Build(config, self.rig.wires, Source.PAGE)],
                directory,
                self._event_queue,
                dice,
                loaded,
            )
        )
        server = serve(("127.0.0.1", port), config, self.loop, self.rig)
        self._stack.callback(server.close)
        self.url = server.url
        if config.web.invite:  # never by default, which would listen beyond loopback
            PageServers(
                self._stack, self.loop, self._event_queue, config, self.rig, None
            ).serve_on_request()
        self._thread = threading.Thread(target=self.loop.run, daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._event_queue.close()
        self._thread.join(PATIENCE)
        self._stack.close()

    def skip(self, seconds):
        clock = self._event_queue.clock
        self._event_queue.clock = lambda: clock() + seconds
        self._event_queue.nudge()

    def unplug_buttons(self):
        """From now on, a page's presses are noted in `edges` but do not reach the table."""
        self._press = lambda *_: None

    def _note(self, button, down):
        self._press(button, down)
        self.edges.append(f"{'down' if down else 'up'} {button}")

    @property
    def table(self):
        return self.loop.table

    def send(self, event, actor=None):
        assert self.loop.submit(as_event(event, actor)).result(PATIENCE) is None

    def press(self, buttons, *faces, held=False):
        """As a show controller would."""
        self.faces += faces
        for button in buttons.split():
            self.send(Press(Button(button), held))

    def invite(self):
        """Show a code, and return it."""
        self.send(Invite())
        return eventually(lambda: self.table.scene.code)

    def reaches(self, line):
        eventually(lambda: self.lines[-1] == line)
