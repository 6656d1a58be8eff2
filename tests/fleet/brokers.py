"""A real Mosquitto on loopback, and somebody at a laptop who listens to it."""

import json
import os
import pwd
import signal
import socket
import subprocess
import threading
from contextlib import contextmanager, suppress

from paho.mqtt.client import Client, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion

from firmware_host.config.schema import MqttConfig
from tests.support.daemon_process import PATIENCE, eventually
from tests.support.programs import need

LOOPBACK = "127.0.0.1"


def free_port():
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


class Broker:
    """`settings` are further lines of mosquitto.conf. It keeps nothing across a restart."""

    def __init__(self, home, *settings, anonymous=True):
        self.port, self.process, self._file = free_port(), None, home / "mosquitto.conf"
        lines = [
            # Started as root, it would become a user who cannot read the tests' files.
            f"user {pwd.getpwuid(os.getuid()).pw_name}",
            f"listener {self.port} {LOOPBACK}",
            f"allow_anonymous {str(anonymous).lower()}",
            "log_dest none",
            "set_tcp_nodelay true",
        ]
        self._file.write_text("\n".join([*lines, *settings, ""]))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def address(self):
        return f"{LOOPBACK}:{self.port}"

    def config(self, name="hall-1", **keys):
        return MqttConfig(**{"host": LOOPBACK, "port": self.port, "name": name, **keys})

    def toml(self, **keys):
        keys = {"host": LOOPBACK, "port": self.port, **keys}
        return "[mqtt]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())

    def start(self):
        self.process = subprocess.Popen([need("mosquitto"), "-c", self._file])
        eventually(self._listens)

    def stop(self):
        self.process.kill()
        self.process.wait()

    @contextmanager
    def frozen(self):
        """Its connections stay open, and it answers none."""
        self.process.send_signal(signal.SIGSTOP)
        os.waitpid(self.process.pid, os.WUNTRACED)  # the signal takes a moment
        yield
        self.process.send_signal(signal.SIGCONT)

    def _listens(self):
        assert self.process.poll() is None, "mosquitto has ended"
        with suppress(OSError), socket.create_connection((LOOPBACK, self.port)):
            return True


class Listener:
    """Hears every topic. `heard` is each (topic, payload) in order."""

    def __init__(self, broker):
        self.heard, subscribed = [], threading.Event()
        self._client = client = Client(CallbackAPIVersion.VERSION2, protocol=MQTTv5)
        client.on_message = lambda _c, _d, message: self.heard.append(
            (message.topic, bytes(message.payload))
        )
        client.on_connect = lambda *_: client.subscribe("#")
        client.on_subscribe = lambda *_: subscribed.set()
        client.connect(LOOPBACK, broker.port)
        client.loop_start()
        assert subscribed.wait(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._client.disconnect()
        self._client.loop_stop()

    def publish(self, topic, payload, retain=False, qos=1):
        self.publish_all([topic], payload, retain, qos)

    def publish_all(self, topics, payload, retain, qos=1):
        for sent in [self._client.publish(topic, payload, qos, retain) for topic in topics]:
            sent.wait_for_publish(PATIENCE)

    def payloads(self, leaf, name="hall-1"):
        return [payload for topic, payload in self.heard if topic == f"tableside/{name}/{leaf}"]

    def newest(self, leaf, name="hall-1"):
        payload = eventually(lambda: self.payloads(leaf, name))[-1]
        return payload.decode() if leaf == "availability" else json.loads(payload)

    def until(self, availability, name="hall-1"):
        eventually(lambda: self.newest("availability", name) == availability)
