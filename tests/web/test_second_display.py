"""The page beside a table that is not virtual. A second set of emulators stands in for the Pi."""

import re
import threading

from playwright.sync_api import expect

from firmware_host.config import Config, WebConfig
from firmware_host.config.schema import LedsConfig, PanelConfig
from firmware_host.daemon import process
from firmware_host.daemon.event_queue import EventQueue
from firmware_host.records import read_record
from firmware_host.remote.virtual_rig import VirtualRig
from tests.support.daemon_process import PATIENCE, eventually

from .serving import RACE


def test_the_page_mirrors_the_hardware_and_both_can_play(
    stack, visit, tmp_path, monkeypatch, capsys
):
    config = Config(
        panel=PanelConfig(driver="sh1106", rotation=180),
        leds=LedsConfig(warning=26),
        web=WebConfig(address="127.0.0.1:0"),
    )
    hardware, event_queue = VirtualRig(config), EventQueue()
    monkeypatch.setattr(process, "pi_wires", lambda _: hardware.wires)
    monkeypatch.setattr(process, "set_up_console", lambda: None)
    monkeypatch.setattr("sys.setswitchinterval", lambda _: None)
    launch = process.Launch(config, tmp_path, loaded=read_record(f"{RACE}\nroll 4"))
    loop = stack.enter_context(process.started(launch, event_queue))
    thread = threading.Thread(target=loop.run, daemon=True)
    thread.start()
    stack.callback(thread.join, PATIENCE)
    stack.callback(event_queue.close)
    visitor = visit(re.search(r"http://\S+", capsys.readouterr().out)[0])

    hardware.press("forward", True)
    eventually(lambda: visitor.spaces("disc") == [4, 10])
    hardware.press("forward", False)
    eventually(lambda: not loop.table.gestures.down)
    before = hardware.picture()
    visitor.button("STOP").click()
    eventually(lambda: visitor.spaces("pawn") == [4, 10])

    eventually(lambda: before != hardware.picture() == visitor.panel())
    eventually(lambda: any(map(any, lights := visitor.lights())) and lights == hardware.spots())
    expect(visitor(".led.warning")).to_be_hidden()
