"""The image with HDMI=yes, on an emulated 1080p monitor. Each test goes on from the one before."""

import re
import time
from datetime import UTC, datetime

import pytest
from PIL import Image

from firmware_host.config import seat_colours
from tests.pi.appliance import PARTS, WITH_CONTROL, ask_root, booted_image
from tests.pi.machine import Guest

UNIT = "tableside-hdmi.service"
GROUP = f"/sys/fs/cgroup/system.slice/{UNIT}"
CONNECTOR = "/sys/class/drm/card0-Virtual-1"
PATIENCE = 900  # the guest has no GPU, and takes minutes for the first picture
KIOSK = '[kiosk]\nenabled = true\nidle_seconds = 3600\nhours = ["mon-sun 09:00-17:00"]\n'
BRIGHT = "[panel]\ndim_seconds = 3000\nblank_seconds = 3600\n"
WITHOUT_GPU = "[Service]\nEnvironment=WLR_RENDERER=pixman\n"
BRASS, PANEL_INK = (237, 201, 112), (196, 224, 234)


@pytest.fixture(scope="module")
def pi(tmp_path_factory):
    guest = Guest(tmp_path_factory.mktemp("pi"), booted_image(hdmi=True), parts=PARTS)
    guest.monitor = True
    with guest:
        # With no GPU, cage's OpenGL would hand the display each frame before it is finished.
        guest.run(f"mkdir /run/systemd/system/{UNIT}.d")
        guest.write(f"/run/systemd/system/{UNIT}.d/guest.conf", WITHOUT_GPU)
        guest.run("systemctl daemon-reload")
        yield guest.wait_for_table()
        assert "Traceback" not in guest.log()


def wait_for(pi, condition):
    end = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < end, pi.run(f"journalctl --unit {UNIT} --lines 30")
        time.sleep(3)


def pixels_of(picture, colour):
    return sum(count for count, it in picture.getcolors(2**24) if it == tuple(colour))


def pixels_like(picture, colour):
    """Counts the strong pixels of this hue, as the page shades a seat's colour."""
    hue = Image.new("RGB", (1, 1), colour).convert("HSV").getpixel((0, 0))[0]
    found = picture.convert("HSV").getcolors(2**24)
    return sum(count for count, (h, s, v) in found if abs(h - hue) < 4 and s > 220 and v > 120)


def shows_a_game(pi, name, seats=2):
    """Waits for the colour of each of these seats and no other, and keeps the dump."""
    colours = {seat: seat_colours(pi.config.seats)[seat - 1] for seat in (1, 2, 4, 5)}  # 3 is white

    def is_there():
        dump = pi.screen_dump()
        dump.save(pi.home / f"{name}.png")
        return all((pixels_like(dump, it) > 300) == (seat <= seats) for seat, it in colours.items())

    wait_for(pi, is_there)
    return Image.open(pi.home / f"{name}.png").convert("RGB")


def goes_dark(pi):
    wait_for(pi, lambda: pi.run(f"cat {CONNECTOR}/enabled") == "disabled\n")
    assert pixels_of(pi.screen_dump(), (0, 0, 0)) > 0.99 * 1920 * 1080


def cable(pi, status):
    """The kernel is told what it finds at the socket, and udev announces it as a hotplug."""
    pi.run("mkdir -p /run/udev/rules.d")
    pi.write("/run/udev/rules.d/hotplug.rules", 'SUBSYSTEM=="drm", ENV{HOTPLUG}="1"\n')
    pi.run(f"udevadm control --reload; echo {status} >{CONNECTOR}/status")
    pi.run("udevadm trigger --settle /sys/class/drm/card0")


def set_on_the_card(pi, toml):
    pi.write("/boot/firmware/tableside.toml", WITH_CONTROL + toml)
    pi.run("systemctl restart tableside")
    pi.wait_for_table()


def set_time(pi, day, hour):
    seconds = datetime(2033, 1, day, hour, tzinfo=UTC).timestamp()
    assert ask_root(pi, "set_clock", seconds=seconds) == {}


def close_for_the_night(pi):
    set_time(pi, 3, 18)
    pi.control.do("RESET")  # a game that is on may be finished


def processes(pi):
    """The browser's, as {name: pid}."""
    script = f"for it in $(cat {GROUP}/cgroup.procs); do echo $(cat /proc/$it/comm) $it; done"
    return dict(re.findall(r"(?m)^(\S+) (\d+)$", pi.attempt(script)[1]))


def unit(pi, name):
    return pi.run(f"systemctl show --value --property {name} {UNIT}").strip()


def report_memory(pi, view):
    """Prints the figure of docs/programmers/figures.md."""
    files = " ".join(f"/proc/{pid}/smaps_rollup" for pid in processes(pi).values())
    said = pi.attempt(f"cat {files}")[1]
    whole, code = (
        sum(map(int, re.findall(rf"(?m)^{it}: +(\d+)", said))) // 1024 for it in ("Pss", "Pss_File")
    )
    table = pi.run(f"grep VmRSS /proc/{pi.service('MainPID')}/status").split()[1]
    print(f"{view}: {whole} MiB, of which {code} are files; the table: {int(table) // 1024} MiB")
    assert 0 < whole < int(unit(pi, "EffectiveMemoryMax")) / 2**20


def test_nothing_runs_until_it_is_set(pi):
    assert not unit(pi, "InvocationID")
    assert "cgroup_enable=memory" in pi.run("cat /proc/cmdline")


def test_a_monitor_that_comes_late_shows_the_view_and_follows_the_game(pi):
    cable(pi, "off")
    set_on_the_card(pi, f'{KIOSK}[onlookers]\nhdmi = "onlookers"\n')
    set_time(pi, 3, 10)
    wait_for(pi, lambda: "python3" in processes(pi))
    cable(pi, "detect")
    wait_for(pi, lambda: not pi.control.state()["asleep"])
    pi.control.do("NEW cocawount 2")
    dump = shows_a_game(pi, "onlookers")
    assert pixels_of(dump.crop((0, 0, 960, 100)), BRASS) > 500  # its motto
    pi.control.do("NEW coresachi 4")
    shows_a_game(pi, "four", seats=4)
    report_memory(pi, "onlookers")


def test_it_yields_to_play_reads_no_keyboard_and_cannot_write_to_the_card(pi):
    process = f"/proc/{processes(pi)['WPEWebProcess']}"
    assert pi.run(f"cat {GROUP}/cpu.weight {process}/oom_score_adj").split() == ["1", "1000"]
    assert not re.search(r"(?m)^Uid:\s+0\s", pi.run(f"cat {process}/status"))
    on_the_card = re.findall(r" (?:ext4|vfat) (r[ow])", pi.run(f"cat {process}/mounts"))
    assert set(on_the_card) == {"ro"}
    for unseen in "dev/input", "dev/tty1", "var/lib/tableside", "run/tableside-helper.socket":
        pi.run(f"test ! -e {process}/root/{unseen}")


def test_it_is_off_in_sleep_and_at_closing_time_and_outlasts_a_pulled_cable(pi):
    browser = processes(pi)["cog"]
    for darken, light, seats in [  # other seats each time, so that no old picture will do
        (lambda: pi.control.do("SLEEP"), lambda: pi.control.do("WAKE"), 5),
        (lambda: close_for_the_night(pi), lambda: set_time(pi, 4, 10), 4),
        (lambda: cable(pi, "off"), lambda: cable(pi, "detect"), 2),
    ]:
        darken()
        goes_dark(pi)
        light()
        wait_for(pi, lambda: pi.run(f"cat {CONNECTOR}/enabled") == "enabled\n")
        pi.control.do(f"NEW cocawount {seats}")
        shows_a_game(pi, f"again-{seats}", seats)
    assert processes(pi)["cog"] == browser


def test_it_comes_back_after_a_kill_of_each_of_its_processes_and_of_the_table(pi):
    for victim in "WPEWebProcess", "cog", "cage", "the table":
        run, table = unit(pi, "InvocationID"), pi.service("MainPID")
        pi.run(f"kill -9 {table if victim == 'the table' else processes(pi)[victim]}")
        wait_for(pi, lambda run=run: unit(pi, "InvocationID") not in ("", run))
        wait_for(pi, lambda: "cog" in processes(pi))
        assert (pi.service("MainPID") == table) == (victim != "the table")
    pi.wait_for_table().control.do("NEW cocawount 5")
    shows_a_game(pi, "revived", seats=5)


def test_the_tables_page_on_a_monitor_on_its_side_and_then_off(pi):
    set_on_the_card(pi, '[onlookers]\nhdmi = "table"\nhdmi_top = "left"\n' + BRIGHT)
    pi.control.do("NEW cocawount 4")

    def shows_the_panel_at_the_foot():
        upright = pi.screen_dump().rotate(90, expand=True)  # as the monitor is turned
        upright.save(pi.home / "table.png")
        halves = (upright.crop((0, top, 1080, top + 960)) for top in (0, 960))
        above, below = (pixels_of(half, PANEL_INK) for half in halves)
        return above < 500 and below > 10_000

    wait_for(pi, shows_the_panel_at_the_foot)
    report_memory(pi, "table")
    set_on_the_card(pi, "")
    wait_for(pi, lambda: unit(pi, "ActiveState") == "inactive")
