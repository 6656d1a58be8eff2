"""From power-on to the panel's first picture, against the same boot's time to multi-user.target."""

from tests.benchmarks.support import Report, on_disk
from tests.pi.appliance import PARTS, booted_image
from tests.pi.machine import Guest


def reached(pi, unit):
    return int(pi.run(f"systemctl show --value -p ActiveEnterTimestampMonotonic {unit}")) / 1e6


if __name__ == "__main__":
    with Report() as report, on_disk() as home:
        with Guest(home, booted_image(), parts=PARTS, radios=1) as pi:
            pi.wait_for_table().run("systemctl is-system-running --wait")
            up, ready = reached(pi, "multi-user.target"), reached(pi, "tableside")
            lit = pi.wires.first_lit
        report.target("Its name on the panel", f"{lit / up:.2f} of that time", "below 1", lit < up)
        report.figure("Ready to play", f"{ready / up:.2f} of that time")
        report.figure("multi-user.target", f"{up:.0f} s")
