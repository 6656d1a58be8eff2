"""All the devices together, with their threads, as the daemon has them."""

import json
import subprocess
import sys
import threading

import pytest
from gpiozero import LED, Device

from firmware_host.config import Config, presets
from firmware_host.config.schema import ButtonsConfig, LedsConfig, PanelConfig, StripConfig
from firmware_host.devices import Devices, devices, output
from firmware_host.emulator.strips import EmulatedWled, EmulatedWs2812
from tests.support.daemon_process import eventually
from tests.support.probed_rig import ProbedRig
from tests.support.programs import ROOT
from tests.support.settling import settle
from tests.support.wires import Clock, scribble, shows, spots

EVERYTHING = Config(leds=LedsConfig(seats=(13, 16), warning=26))
PICTURE, RED, BLUE = scribble(0), spots({7: (255, 0, 0)}), spots({8: (0, 0, 255)})
NAMES = ["roll", "stop", "back", "forward", "next", "undo"]


@pytest.fixture
def start(monkeypatch):
    monkeypatch.setattr(devices, "CLOSE_SECONDS", 30)
    monkeypatch.setattr(output, "RETRY_SECONDS", 0.02)
    monkeypatch.setattr(output, "DARK_RETRY_SECONDS", 0.02)
    started = []

    def start(config=EVERYTHING, rig=None, on_edge=print, on_health=lambda: None, **clock):
        rig = rig or ProbedRig(config)
        started.append(Devices(config, rig.wires, on_edge, on_health, **clock))
        return started[-1], rig

    yield start
    for table in started:
        table.close()


def switch_on(table):
    table.show(PICTURE, 1)
    table.light(RED, 1)
    table.leds([False, True], True)
    table.sound([(440, 600)], 1)
    assert settle(table)


def outputs(rig):
    return rig.panel.lit, rig.spots(), rig.seat_leds(), rig.warning_led(), rig.tone()


ON, OFF = (True, RED, (False, True), True, 440), (False, spots({}), (False, False), False, 0)


def test_everything_comes_on_and_closing_puts_it_all_out(start):
    before = set(threading.enumerate())
    table, rig = start()
    switch_on(table)
    assert outputs(rig) == ON
    assert table.health() == dict.fromkeys(["buttons", "panel", "strip", "leds", "buzzer"], "ok")
    table.close()
    switch_on(table)
    assert outputs(rig) == OFF
    assert (rig.panel_bus.handles, rig.strip_bus.handles) == (0, 0)
    assert set(threading.enumerate()) <= before
    switch_on(start(rig=rig)[0])  # the pins are free again
    assert outputs(rig) == ON


@pytest.mark.parametrize(("brightness", "contrast"), [(1, 200), (0.25, 50), (0.0001, 1)])
def test_brightness_scales_the_contrast_of_a_turned_panel(start, brightness, contrast):
    table, rig = start(Config(panel=PanelConfig(contrast=200, rotation=180)))
    table.show(PICTURE, brightness)
    assert settle(table)
    assert shows(rig, PICTURE)
    assert rig.panel.contrast == contrast


@pytest.mark.parametrize(("preset", "one"), [("reference", 0xF8), (presets.BOARD, 0xF0)])
def test_the_boards_own_pixels_get_their_own_timing(start, monkeypatch, preset, one):
    sent = set()
    monkeypatch.setattr(EmulatedWs2812, "receive", lambda _, data, hz: sent.update(data))
    table, _ = start(presets.build({"preset": preset}))
    table.light(RED, 1)
    assert settle(table)
    assert sent == {0, 0xC0, one}


def test_a_stuck_bus_holds_nothing_up_and_then_gets_only_the_newest_frame(start):
    table, rig = start()
    settle(table)
    entered, free = threading.Event(), threading.Event()
    rig.strip_bus.timed, rig.strip_bus.sleep = True, lambda _: (entered.set(), free.wait(60))
    table.light(RED, 1)
    assert entered.wait(30)
    seen = set()
    rig.watch(lambda: seen.add(rig.spots()))
    for spot in range(101):
        table.light(spots({spot: (0, 255, 0)}), 1)
    table.light(BLUE, 1)
    table.show(PICTURE, 1)
    eventually(lambda: shows(rig, PICTURE))
    assert not settle(table, seconds=0)
    free.set()
    assert settle(table)
    assert seen - {spots({})} == {RED, BLUE}


def test_closing_leaves_a_stuck_device_behind(start, monkeypatch):
    table, rig = start()
    switch_on(table)
    free = threading.Event()
    rig.panel_bus.timed, rig.panel_bus.sleep = True, lambda _: free.wait(60)
    monkeypatch.setattr(devices, "CLOSE_SECONDS", 0.01)
    table.close()
    eventually(lambda: outputs(rig) == (True, *OFF[1:]))
    free.set()


def test_a_fault_and_its_end_are_passed_on(start):
    rig, changes = ProbedRig(EVERYTHING), []
    rig.panel_bus.enabled = False
    table, _ = start(rig=rig, on_health=lambda: changes.append(None))
    switch_on(table)
    assert [name for name, text in table.health().items() if text != "ok"] == ["panel"]
    rig.panel_bus.enabled = True
    eventually(lambda: len(changes) == 2)
    eventually(lambda: shows(rig, PICTURE))
    assert table.health()["panel"] == "ok"


def test_asleep_no_thread_wakes(start, monkeypatch):
    timeouts, wait = {}, threading.Condition.wait  # of each thread that is waiting now

    def noting_wait(condition, timeout=None):
        timeouts[threading.current_thread()] = timeout
        try:
            return wait(condition, timeout)
        finally:
            del timeouts[threading.current_thread()]

    monkeypatch.setattr(threading.Condition, "wait", noting_wait)
    before = set(threading.enumerate())
    table, rig = start()
    switch_on(table)
    table.show(PICTURE, 0)
    table.light(RED, 0)
    table.leds([], False)
    table.sound([], 0)
    assert settle(table)
    assert outputs(rig) == OFF
    ours = set(threading.enumerate()) - before
    assert len(ours) == 4  # one for each output, and none for the buttons
    eventually(lambda: all(timeouts.get(thread, "running") is None for thread in ours))


def test_two_tables_in_one_process_share_nothing(start):
    edges = []
    one, first = start(on_edge=lambda *edge: edges.append(edge))
    two, second = start()
    switch_on(one)
    second.press("roll", True)
    assert (outputs(first), outputs(second), edges) == (ON, OFF, [])
    two.close()
    assert (outputs(first), Device.pin_factory) == (ON, None)


def test_watchers_hear_of_changes_and_cannot_break_a_device(start):
    table, rig = start()
    settle(table)
    seen = []
    rig.watch(lambda: 1 / 0)
    rig.watch(lambda: seen.append(outputs(rig)))
    switch_on(table)
    assert ON in seen
    assert set(table.health().values()) == {"ok"}


@pytest.mark.parametrize("active_low", [True, False])
def test_every_edge_is_passed_on_raw_with_its_time(start, active_low):
    edges, clock = [], Clock()
    config = Config(buttons=ButtonsConfig(staff=4, active_low=active_low))
    _, rig = start(config, on_edge=lambda *edge: edges.append(edge), clock=clock)
    made = []
    for name in [*NAMES, "staff"]:
        for down in (True, False, True, False):  # chatter, which is the table's to judge
            clock.sleep(0.0002)
            rig.press(name, down)
            made.append((name, down, clock.now))
    assert edges == made


def test_a_button_that_is_down_at_start_is_held_and_makes_no_edge(start):
    rig, edges = ProbedRig(EVERYTHING), []
    rig.press("undo", True)
    table, _ = start(rig=rig, on_edge=lambda *edge: edges.append(edge))
    assert (table.held(), edges) == ({"undo"}, [])


def test_an_exception_never_reaches_the_thread_that_all_buttons_share(start, caplog):
    _, rig = start(on_edge=lambda *_: 1 / 0)
    rig.press("roll", True)
    rig.press("stop", True)
    assert caplog.messages == ["a press of ROLL was lost", "a press of STOP was lost"]


def test_a_busy_pin_costs_one_button_until_it_is_free(start):
    rig, edges = ProbedRig(EVERYTHING), []
    with LED(5, pin_factory=rig.pins):
        table, _ = start(rig=rig, on_edge=lambda name, *_: edges.append(name))
        assert table.health()["buttons"].startswith("cannot use GPIO5 for ROLL")
        rig.press("stop", True)
    eventually(lambda: table.health()["buttons"] == "ok")
    rig.press("roll", True)
    assert edges == ["stop", "roll"]


def test_an_adalight_strip_is_real_on_a_virtual_table_and_survives_its_cable(start, cable):
    table, rig = start(Config(strip=StripConfig(driver="adalight", port=cable.name)))

    def arrives(colours):
        eventually(lambda: wled.receive(cable.read()) or (wled.frames and wled.pixels == colours))

    for colours in (RED, BLUE):
        table.light(colours, 1)
        eventually(lambda: "is missing" in table.health()["strip"])
        assert settle(table)
        assert rig.spots() == colours  # the emulator's copy needs no port
        wled = EmulatedWled(101)
        cable.plug().write(b"Ada\nWLED is booting\n")
        arrives(colours)
        eventually(lambda: table.health()["strip"] == "ok")
        if colours == RED:
            cable.pull()
    table.close()
    arrives(spots({}))


def test_a_table_with_no_serial_port_loads_nothing_heavy():
    script = """
import json, sys
from firmware_host.remote.virtual_rig import VirtualRig
from firmware_host.config.schema import Config, PanelConfig, StripConfig
from firmware_host.devices import Devices
from tests.support.settling import settle
config = Config(panel=PanelConfig(bus="spi", reset_pin=25), strip=StripConfig(spi_port=1))
devices = Devices(config, VirtualRig(config).wires, print, print)
assert settle(devices, seconds=60) and set(devices.health().values()) == {"ok"}
print(json.dumps(list(sys.modules)))
"""
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=ROOT))
    assert not {"numpy", "serial", "asyncio", "RPi", "gpiod", "spidev"} & set(loaded)
