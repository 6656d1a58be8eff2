"""A real daemon as its owner meets it: through the menu, the settings page's routes and pins."""

import io
import json
import os
import socket
import sys
import threading
from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from PIL import Image

from firmware_host.views.graphics.fonts import LARGE
from tests.support.daemon_process import Daemon, eventually
from tests.support.programs import ROOT
from tests.support.screen_reading import reads

CODE = "open sesame"
WITH_CODE = f'web.owner_code = "{CODE}"\n'
NETWORK = {
    "host": "tableside-ab12",
    "addresses": ["192.168.1.20"],
    "joined": "Home",
    "hotspot": False,
    "nearby": ["Home", "Museum"],
}


class Helper:
    """Stands in for root's helper. `asked` has each request, and `answers` what it says."""

    def __init__(self, path):
        self.asked, self.unanswered = [], None
        self.answers = {
            "apply": {"reboot": False},
            "network": NETWORK,
            "hotspot": {
                "name": "tableside-ab12",
                "password": "wmwmwmwmwmwm",
                "address": "10.0.0.1",
            },
        }
        self.listener = socket.socket(socket.AF_UNIX)
        self.listener.bind(str(path))
        self.listener.listen()
        threading.Thread(target=self._serve, daemon=True).start()

    @property
    def actions(self):
        return [request["action"] for request in self.asked]

    def _serve(self):
        with suppress(OSError):
            while True:
                with self.listener.accept()[0] as line, line.makefile("rw") as stream:
                    self.asked.append(json.loads(stream.readline()))
                    if self.actions[-1] == self.unanswered:
                        stream.read()  # until the table has gone
                        continue
                    print(json.dumps(self.answers.get(self.actions[-1], {})), file=stream)


class Owned(Daemon):
    def __init__(
        self, home, config=WITH_CODE, helper=None, env=None, web="127.0.0.1:0", source=ROOT
    ):
        home.mkdir(exist_ok=True)
        (home / "stick").mkdir(exist_ok=True)
        with suppress(FileExistsError):
            os.mkfifo(home / "pins")
        env = {
            "PYTHONPATH": str(source),
            "TABLESIDE_HELPER": str(helper or home / "none"),
            **(env or {}),
        }
        program = [sys.executable, source / "tests/owner/rigged.py"]
        super().__init__(home, config=config, web=web, env=env, program=program)
        self.home, self.session, self.address = home, "", None

    def request(self, path, body=None, session=None):
        """The status, and the answer."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {self.session if session is None else session}"}
        try:
            response = urlopen(
                Request((self.address or self.url.partition("#")[0]) + path, data, headers)
            )
        except HTTPError as refusal:
            response = refusal
        with response:
            is_json = response.headers.get_content_type() == "application/json"
            return response.status, json.load(response) if is_json else response.read()

    def call(self, path, body=None):
        status, answer = self.request(f"settings/{path}", body)
        assert status == 200, answer
        return answer

    def log_in(self, code=CODE):
        self.session = self.call("login", {"code": code})["session"]
        return self

    def with_session_of(self, earlier):
        self.session = earlier.session
        return self

    def page_state(self, wanted=lambda state: not state["busy"]):
        """Waits for such a state, through any restart."""

        def arrived():
            with suppress(OSError):
                return wanted(state := self.call("state")) and state

        return eventually(arrived, 30)

    def restarted(self, work):
        run = self.page_state()["run"]
        answer = work()
        self.page_state(lambda state: state["run"] != run and not state["busy"])
        self.cable.greet()
        return answer

    def change(self, edits):
        return self.restarted(lambda: self.call("values", edits))

    def question(self, words):
        state = self.page_state(lambda it: it["question"] and words in str(it["question"]))
        return state["question"]

    def answer(self, words, option=0):
        self.call("answer", {"question": self.question(words)["number"], "option": option})

    def panel(self):
        return Image.open(io.BytesIO(self.request("panel.png")[1])).convert("1")

    def shows(self, words):
        def showing():
            with suppress(OSError):
                return reads(self.panel(), words)

        eventually(showing, 30)
        return self

    def press(self, buttons):
        self.do(*(f"PRESS {button}" for button in buttons.split()))
        return self

    def pin(self, number):
        (self.home / "pins").write_text(f"{number}\n")

    def wait_for_jobs(self):
        """Wait until the pins pressed so far are handled, and every job has ended."""
        (self.home / "pins").write_text("jobs\n")
        eventually((ended := self.home / "jobs-ended").exists)
        ended.unlink()
        return self

    def open(self, entry):
        """An entry of the menu "This table"."""
        self.do("HOLD UNDO")
        for label in "This table", entry:
            self.go_to(label).press("ROLL")
        return self

    def go_to(self, label):
        for _ in range(40):
            if reads(self.panel(), label, faces=(LARGE,)):
                return self
            self.press("NEXT")
        raise AssertionError(f"there is no {label}")

    @property
    def settings(self):
        file = self.state_dir / "settings.toml"
        return file.read_text().splitlines()[1:] if file.exists() else []
