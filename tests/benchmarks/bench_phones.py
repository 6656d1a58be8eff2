"""From a tap on one phone to the new position on all of seven, on loopback, with a real daemon.

The die is a real one, as the electronic die's tumble holds its face back on purpose.
"""

import os
import random
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from queue import SimpleQueue
from statistics import median, quantiles

from tests.benchmarks.support import Report, on_disk
from tests.support.daemon_process import PATIENCE, Daemon
from tests.web.browsing import PHONE, Visitor, chromium
from tests.web.sockets import ClosedError, Socket

SEATS = range(1, 8)
SOCKET_TAPS, BROWSER_TAPS = 300, 100  # for each game, and in all
DECISIONS = ("face", "move", "stop", "commit")

# All contexts share the machine's clock. The position is on the page once its message is handled.
TIMES = """
const now = () => performance.timeOrigin + performance.now();
addEventListener("click", () => (window.tapped = now()), { capture: true });
const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
Object.defineProperty(WebSocket.prototype, "onmessage", {
  set(handle) {
    set.call(this, handle && ((event) => {
      handle(event);
      if (JSON.parse(event.data).board) window.shown = now();
    }));
  },
});
"""


@contextmanager
def table_for_seven(game):
    with on_disk() as home:
        (home / "game.txt").write_text(f"game {game}\nplayers 7\n#: die real\n")
        with Daemon(home, "--load", home / "game.txt", web="127.0.0.1:0") as daemon:
            yield daemon


def follow(phone, arrivals):
    with suppress(ClosedError, OSError, ValueError):
        while True:
            if "board" in phone.read():
                arrivals.put(time.perf_counter())
            phone.send("seen")


def by_sockets(game, chance):
    with ExitStack() as stack, table_for_seven(game) as daemon:
        phones, arrivals = [stack.enter_context(Socket(daemon.url)) for _ in SEATS], SimpleQueue()
        for seat, phone in zip(SEATS, phones, strict=True):
            phone.send(f"seat {seat}")
            phone.until(lambda frame: frame["phone"])
            threading.Thread(target=follow, args=(phone, arrivals), daemon=True).start()
        for _ in range(SOCKET_TAPS):
            time.sleep(chance.uniform(0.05, 0.15))
            board = phones[0].frame["board"]
            if board["turn"] is None:
                return
            mover = phones[board["turn"] - 1]
            offers = mover.frame["turn"]["offers"]
            steps = [
                it
                for it in offers
                if it["kind"] == "place" and it["space"] != board["spaces"][it["seat"] - 1]
            ]
            offer = chance.choice([it for it in offers if it["kind"] in DECISIONS] or steps)
            began = time.perf_counter()
            mover.take(offer["line"])
            yield 1000 * (max(arrivals.get(timeout=PATIENCE) for _ in SEATS) - began)


def by_browsers(chance):
    device = PHONE | {"device_scale_factor": 1}
    with table_for_seven("cocawount") as daemon, chromium() as browser, ExitStack() as stack:
        phones = [stack.enter_context(Visitor(browser, daemon.url, device, TIMES)) for _ in SEATS]
        for seat, phone in zip(SEATS, phones, strict=True):
            phone.touch("Take a seat")
            phone.touch(phone(".seat-choice button").nth(seat - 1))
            phone.until("!document.querySelector('dialog[open]')")
        for _ in range(BROWSER_TAPS):
            mover = phones[daemon.state()["position"]["turn"] - 1]
            mover.touch(chance.choice(mover(".choice:not(.small)").all()))
            time.sleep(0.6)  # asking the pages now would slow them
            tapped = mover.page.evaluate("tapped")
            yield max(it.until("at => shown > at && shown", tapped) for it in phones) - tapped


def main():
    chance = random.Random(0)
    with Report() as report:
        report.figure("Load on this machine's cores", f"{os.getloadavg()[0] / os.cpu_count():.1f}")
        for measure, taps in {
            "Seven clients, Cocawount": by_sockets("cocawount", chance),
            "Seven clients, Coresachi": by_sockets("coresachi", chance),
            "Seven Chromium pages, on the same cores": by_browsers(chance),
        }.items():
            times = list(taps)
            p99 = quantiles(times, n=100, method="inclusive")[-1]
            figure = f"{median(times):.1f} ({p99:.1f}) ms over {len(times)} taps"
            report.target(f"{measure}: median (p99)", figure, "p99 under 100 ms", p99 < 100)


if __name__ == "__main__":
    main()
