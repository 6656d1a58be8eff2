import subprocess
from contextlib import suppress

import pytest

from firmware_host.remote.mqtt import BrokerError, survey
from firmware_host.remote.mqtt.broker_connection import read_password
from tests.fleet.brokers import Broker
from tests.support.daemon_process import eventually
from tests.support.programs import need, tableside

PASSWORD = "sésame 7 "


def certify(home, name, *options):
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    files = ["-keyout", f"{name}.key", "-out", f"{name}.crt"]
    subprocess.run(
        [need("openssl"), "req", "-x509", "-subj", f"/CN={name}", *key, *files, *options],
        cwd=home,
        check=True,
        capture_output=True,
    )


def online(config):
    with suppress(BrokerError):
        return [table.name for table in survey(config) if table.online]


@pytest.fixture
def guarded(tmp_path):
    """A broker that wants TLS and a password, and lets its user at the fleet's topics only."""
    certify(tmp_path, "museum")
    signed = ["-CA", "museum.crt", "-CAkey", "museum.key"]
    certify(tmp_path, "broker", *signed, "-addext", "subjectAltName=IP:127.0.0.1")
    users, rights = tmp_path / "users", tmp_path / "rights"
    need("mosquitto")
    subprocess.run(["mosquitto_passwd", "-b", "-c", users, "tables", PASSWORD], check=True)
    rights.write_text("user tables\ntopic tableside/#\ntopic homeassistant/#\n")
    (tmp_path / "password").write_text(PASSWORD + "\n", encoding="utf-8")
    settings = [f"certfile {tmp_path}/broker.crt", f"keyfile {tmp_path}/broker.key"]
    settings += [f"password_file {users}", f"acl_file {rights}"]
    with Broker(tmp_path, *settings, anonymous=False) as broker:
        yield broker


@pytest.fixture
def keys(tmp_path):
    return {
        "tls": True,
        "ca_file": str(tmp_path / "museum.crt"),
        "username": "tables",
        "password_file": str(tmp_path / "password"),
    }


def test_a_table_and_the_command_log_in_over_tls(guarded, keys, report, tmp_path):
    report(guarded.config(**keys))
    eventually(lambda: online(guarded.config(**keys)))
    (tmp_path / "config.toml").write_text(guarded.toml(**keys))
    done = tableside("fleet", "--config", tmp_path / "config.toml")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "1 table: all is well.")


@pytest.mark.parametrize(
    ("mistake", "fault"),
    [
        ({"ca_file": None}, "certificate is not trusted"),
        ({"host": "localhost"}, "Hostname mismatch"),
        ({"ca_file": "/no/such.crt"}, "mqtt.ca_file /no/such.crt: No such file"),
        ({"ca_file": __file__}, "cannot use mqtt.ca_file"),
        ({"tls": False}, "check mqtt.port and mqtt.tls"),
        ({"username": "stranger"}, "refused the connection"),
        ({"prefix": "elsewhere"}, "refused a message on elsewhere/hall-1/status"),
    ],
)
def test_each_mistake_is_named(guarded, keys, report, mistake, fault, caplog):
    reporting = report(guarded.config(**keys | mistake))
    eventually(lambda: fault in reporting.health)
    assert PASSWORD.strip() not in caplog.text


def test_tls_to_a_plain_broker_is_named(broker, report):
    reporting = report(broker.config(tls=True))
    eventually(lambda: "mqtt.tls" in reporting.health)


def test_mending_the_password_file_is_enough(guarded, keys, report, tmp_path):
    mended = tmp_path / "mended"
    reporting = report(guarded.config(**keys | {"password_file": str(mended)}))
    eventually(lambda: "mended: No such file" in reporting.health)
    mended.write_text("wrong")
    eventually(lambda: "refused the connection" in reporting.health)
    mended.write_text(PASSWORD, encoding="utf-8")
    eventually(lambda: online(guarded.config(**keys)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["", "\n", "\r\n\r\n"])
def test_a_password_is_read_as_any_editor_saves_it(tmp_path, encoding, end):
    (tmp_path / "password").write_bytes((PASSWORD + end).encode(encoding))
    assert read_password(tmp_path / "password") == PASSWORD


@pytest.mark.parametrize(
    ("data", "why"),
    [(b"\n", "empty"), (b"x" * 70_000, "too long"), (b"\xe9t\xe9", "not UTF-8")],
    ids=["empty", "huge", "undecodable"],
)
def test_a_file_that_holds_no_password_says_why(tmp_path, data, why):
    (tmp_path / "password").write_bytes(data)
    with pytest.raises(ValueError, match=why):
        read_password(tmp_path / "password")
