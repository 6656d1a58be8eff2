"""What a check found, and how the findings are printed."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import partial
from typing import NamedTuple

_SET_BY_INSTALLER = ("spidev", "I2C", "I2C speed", "core clock", "buzzer")


class Severity(Enum):
    OK = "ok"
    ADVICE = "advice"  # the table works, but could work better
    FAULT = "FAULT"


class Finding(NamedTuple):
    verdict: Severity
    subject: str
    text: str
    fix: str = ""


ok = partial(Finding, Severity.OK)
advice = partial(Finding, Severity.ADVICE)
fault = partial(Finding, Severity.FAULT)


def report(findings: Sequence[Finding]) -> Iterator[str]:
    """Yield the lines to print. They are not wrapped, so that commands can be copied whole."""
    width = max(len(finding.subject) for finding in findings)
    for verdict, subject, text, fix in findings:
        yield f"{verdict.value:<6}  {subject:<{width}}  {text}"
        if fix:
            yield f"{'':<6}  {'':<{width}}  fix: {fix}"
    yield ""
    if any(finding.fix and finding.subject in _SET_BY_INSTALLER for finding in findings):
        yield "The installer sets up packages, buses and clocks: `sudo sh systemd/install.sh`."
    match sum(finding.verdict is Severity.FAULT for finding in findings):
        case 0:
            yield "No faults. To try each button, light and wire, run `tableside self-test`."
        case 1:
            yield "1 fault."
        case faults:
            yield f"{faults} faults. Mend them from the top, then run `tableside doctor` again."
