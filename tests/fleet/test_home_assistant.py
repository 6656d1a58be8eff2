import json
import re

from hypothesis import given
from hypothesis import strategies as st

from firmware_host.config.schema import MqttConfig
from firmware_host.remote.mqtt.topics import Topics
from tests.support.daemon_process import eventually

TOPIC = "homeassistant/device/tableside_hall-1/config"
LEVEL = st.text("a_.-é", min_size=1, max_size=3)


def announced(listener):
    listener.until("online")
    return json.loads(dict(listener.heard)[TOPIC])


def test_every_entity_reads_something_that_is_published(broker, listener, report):
    report(broker.config())
    device = announced(listener)
    assert device["device"]["identifiers"] == ["tableside_hall-1"]
    assert device["origin"]["name"] == "Tableside"
    published = dict(listener.heard)
    sensors = [entity for entity in device["components"].values() if "state_topic" in entity]
    assert len({entity["unique_id"] for entity in sensors}) == len(sensors) == 9
    for entity in sensors:
        payload = published[entity["state_topic"]]
        if template := entity.get("value_template"):
            assert set(re.findall(r"value_json\.(\w+)", template)) <= set(json.loads(payload))
            assert published[entity["availability_topic"]] == b"online"
        else:
            assert entity["payload_on"] == payload.decode()


def test_its_buttons_work(broker, listener, host, report):
    report(broker.config(commands=True))
    button = announced(listener)["components"]["sleep"]
    listener.publish(button["command_topic"], button["payload_press"])
    eventually(lambda: host.table.asleep)


def test_without_commands_its_buttons_are_withdrawn(broker, listener, report):
    report(broker.config())
    assert announced(listener)["components"]["reset"] == {"platform": "button"}


def test_it_can_be_left_out(broker, listener, report):
    report(broker.config(home_assistant=False))
    listener.until("online")
    assert all(topic.startswith("tableside/") for topic, _ in listener.heard)


@given(st.sets(st.lists(LEVEL, min_size=2, max_size=3).map(tuple), min_size=10))
def test_any_name_makes_an_allowed_id_of_its_own(paths):
    ids = {Topics(MqttConfig(prefix="/".join(prefix)), name).identity for *prefix, name in paths}
    assert len(ids) == len(paths)
    assert all(re.fullmatch("[a-zA-Z0-9_-]+", each) for each in ids)
