"""A real `tableside run --virtual`, and a show controller on a pseudo-terminal to talk to it."""

import json
import os
import pty
import re
import select
import signal
import subprocess
import time
import tty

from tests.support.programs import TABLESIDE

PATIENCE = 60


def eventually(condition, seconds=PATIENCE):
    """Wait for `condition()` to be true, and return what it gave."""
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.01)
    return result


class GoneError(Exception):
    """The daemon ended while a reply was awaited."""


class Controller:
    """The far end of the control protocol, on any file descriptor."""

    process = None  # the daemon, if it is known

    def __init__(self, descriptor):
        self.descriptor, self.events, self._unread = descriptor, [], b""

    def write(self, data):
        while data:
            data = data[os.write(self.descriptor, data) :]

    def line(self, seconds=PATIENCE):
        """The next line, or None if none comes."""
        end = time.monotonic() + seconds
        while b"\r\n" not in self._unread:
            ended = self.process is not None and self.process.poll() is not None
            if not select.select([self.descriptor], [], [], 0.05)[0]:
                if ended:
                    raise GoneError
                if time.monotonic() > end:
                    return None
                continue
            if not (data := os.read(self.descriptor, 65536)):
                if self.process is not None:
                    raise GoneError
                return None
            self._unread += data
        line, self._unread = self._unread.split(b"\r\n", 1)
        return line.decode()

    def reply(self, seconds=PATIENCE):
        while (line := self.line(seconds)) and line.startswith(("EVENT ", "CUE ")):
            self.events.append(line.removeprefix("EVENT "))
        return line

    def ask(self, command):
        self.write(command.encode() + b"\n")
        return self.reply()

    def do(self, *commands):
        for command in commands:
            assert self.ask(command) == "OK", command

    def state(self):
        return json.loads(self.ask("STATE").removeprefix("OK "))

    def record(self):
        return json.loads(self.ask("RECORD").removeprefix("OK "))

    def play_on(self, position):
        """Make the next statement of a plain game."""
        if position["phase"] != "move":
            self.do("PRESS ROLL" if position["phase"] == "roll" else "PRESS STOP")
        elif "chips" in position:
            self.do("PRESS FORWARD")
        else:
            spaces, mover = position["figurines"], position["turn"] - 1
            for space in filter(None, spaces[mover:] + spaces[:mover]):
                self.ask("HOLD FORWARD" if space < 45 else "HOLD BACK")
                if self.ask("PRESS STOP") == "OK":
                    break
                self.do("PRESS NEXT")

    def greet(self):
        """Wait until the table answers. Opening a port empties it, so this has to keep asking."""

        def answers():
            self.write(b"\nSTATE\n")
            return self.reply(0.1)

        eventually(answers)
        self.write(b"WAKE up\n")
        while not self.reply().startswith("ERR WAKE"):
            pass


class Cable(Controller):
    """A serial cable under a lasting name, which can be pulled and plugged in again."""

    def __init__(self, path):
        self.path, self.name = path, str(path)

    def plug(self):
        far, self._near = pty.openpty()
        tty.setraw(self._near)
        super().__init__(far)
        self.path.symlink_to(os.ttyname(self._near))
        return self

    def read(self, wait=0.05):
        ready = select.select([self.descriptor], [], [], wait)[0]
        return os.read(self.descriptor, 65536) if ready else b""

    def wait_until_read(self):
        """Wait until the table has read all that was written, so that no read joins it to more."""
        eventually(lambda: not select.select([self._near], [], [], 0)[0])

    def pull(self):
        if self.path.is_symlink():
            self.path.unlink()
            os.close(self.descriptor)
            os.close(self._near)


class Daemon:
    """Use it in `with`. `web` is an address such as "127.0.0.1:0", and `config` is TOML text."""

    def __init__(
        self,
        home,
        *flags,
        config="",
        web="off",
        env=None,
        program=TABLESIDE,
        greet=True,
        virtual=True,
    ):
        home.mkdir(parents=True, exist_ok=True)
        self.state_dir, self._log = home / "state", home / "log"
        (home / "config.toml").write_text(config)
        self.cable = Cable(home / "control").plug()
        self.ask, self.do = self.cable.ask, self.cable.do
        self.state, self.record = self.cable.state, self.cable.record
        with self._log.open("wb") as log:
            self.process = self.cable.process = subprocess.Popen(
                [*program, "run", "--config", home / "config.toml"]
                + ["--virtual"] * virtual
                + ["--state-dir", self.state_dir, "--control", self.cable.path]
                + (["--web", web] if web else [])
                + [str(flag) for flag in flags],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=home,
                env={**os.environ, **(env or {})},
                start_new_session=True,
            )
        try:
            if greet:
                self.cable.greet()
        except BaseException as error:
            error.add_note(self.log)
            self.kill()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.log, self.log

    @property
    def log(self):
        return self._log.read_text()

    @property
    def url(self):
        return re.search(r"http://\S+", self.log)[0]

    def stop(self, number=signal.SIGTERM):
        os.killpg(self.process.pid, number)
        return self.process.wait(PATIENCE)

    def kill(self):
        if self.process.poll() is None:
            self.stop(signal.SIGKILL)
        self.cable.pull()
