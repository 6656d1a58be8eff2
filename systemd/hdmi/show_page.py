"""Keep the table's page on the monitor: show_page.py WISH_FILE. It runs inside cage.

The table writes that file: the page's `url`, where the monitor's `top` edge points, and whether it
is `asleep`. This ends well once the page is no longer wanted, and fails if the browser ends.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

Json = dict[str, Any]

POLL_SECONDS = 1.0
PATIENCE_SECONDS = 60  # after that the compositor has hung
MOST_PIXELS = 1920 * 1200  # a 4K television is given 1080p, which takes a quarter of the memory
TRANSFORMS = {"up": "normal", "right": "90", "down": "180", "left": "270"}
BROWSER = "cog", "--platform=wl", "--webprocess-failure=exit", "--bg-color=black"


def best_mode(modes: list[Json]) -> Json:
    def merit(mode: Json) -> tuple[object, ...]:
        pixels, is_wide = mode["width"] * mode["height"], mode["width"] * 9 == mode["height"] * 16
        if pixels > MOST_PIXELS:
            return False, -pixels
        return True, mode["preferred"], is_wide, pixels, -abs(mode["refresh"] - 60)

    return max(modes, key=merit)


def corrections(output: Json, wish: Json) -> list[str]:
    """Return the flags of wlr-randr that make one output as the table wishes, or none if it is."""
    if wish["asleep"]:
        return ["--off"] if output["enabled"] else []
    mode, transform = best_mode(output["modes"]), TRANSFORMS[wish["top"]]
    is_at_origin = output.get("position") == {"x": 0, "y": 0}  # two monitors then show the same
    if output["enabled"] and mode["current"] and is_at_origin and output["transform"] == transform:
        return []
    size = "{width}x{height}@{refresh:.3f}Hz".format(**mode)
    return ["--on", "--mode", size, "--transform", transform, "--pos", "0,0"]


def arrange_monitors(wish: Json) -> bool:
    """Set up each monitor, as cage forgets one that is unplugged. True if there is any."""
    listing = subprocess.check_output(["wlr-randr", "--json"], timeout=PATIENCE_SECONDS)
    outputs = [output for output in json.loads(listing) if output["modes"]]
    for output in outputs:
        if flags := corrections(output, wish):
            command = "wlr-randr", "--output", output["name"], *flags
            subprocess.run(command, timeout=PATIENCE_SECONDS)  # if refused, it is tried again
    return bool(outputs)


def read_wish(file: Path) -> Json | None:
    for _ in range(PATIENCE_SECONDS):
        try:
            wish: Json = json.loads(file.read_text())
            return wish
        except FileNotFoundError:
            return None
        except PermissionError:  # the table has only just replaced it
            time.sleep(POLL_SECONDS)
    sys.exit(f"{file} cannot be read")


def main(file: Path) -> None:
    browser, url = None, None
    while (wish := read_wish(file)) and url in (None, wish["url"]):
        if arrange_monitors(wish) and not (browser or wish["asleep"]):
            browser, url = subprocess.Popen([*BROWSER, wish["url"]]), wish["url"]
        if browser and browser.poll() is not None:
            sys.exit(f"The browser ended with status {browser.returncode}")
        time.sleep(POLL_SECONDS)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
