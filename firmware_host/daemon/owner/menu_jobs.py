"""The jobs of the menu "This table". Each reads as its conversation with the owner."""

import calendar
import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import BinaryIO
from zoneinfo import ZoneInfo

from firmware_host.config.places import zones_in_use
from firmware_host.maintenance.backup import write_backup
from firmware_host.system import bundle, client, paths
from firmware_host.table import Phrase, say, verbatim
from firmware_host.table.dialogs import ONE_MOMENT
from firmware_host.table.scenes import Code, Job, Purpose, Question

from . import actions, set_up
from .restarts import Handover
from .service import OwnerService

MOST_LISTED = 50
YEARS = range(2025, 2075)
_NEXT = say("go on")


def network(owner: OwnerService, title: Phrase) -> None:
    status = client.ask("network")
    wifi = say("Wi-Fi: {name}", name=status["joined"]) if status["joined"] else say("No Wi-Fi")
    state = say("The hotspot is on") if status["hotspot"] else wifi
    names = "\n".join([f"{status['host']}.local", *status["addresses"][:3]])
    owner.dialogs.tell(title, Phrase("{state}\n{names}", (("state", state), ("names", names))))


def hotspot(owner: OwnerService, title: Phrase) -> None:
    if client.ask("network")["hotspot"]:
        options = say("Show its code"), say("Turn it off")
        asking = _asking(owner, title, say("The hotspot is on"), _NEXT, options)
    else:
        text = say("The table makes a Wi-Fi of its own, and leaves any other.")
        asking = _asking(owner, title, text, say("turn it on"))
    on = owner.dialogs.choose(asking) == 0
    owner.dialogs.show(title, ONE_MOMENT)
    made = client.ask("hotspot", on=on)
    if on:
        name, password = made["name"], made["password"]
        link = f"WIFI:T:WPA;S:{name};P:{password};;"
        code = Code(Purpose.WIFI, link, name, (password[:6], password[6:]))
        owner.dialogs.ask(Question(title, say("Join Wi-Fi"), None, code=code), 600)


def clock(owner: OwnerService, title: Phrase) -> None:
    now = verbatim(time.strftime("%Y-%m-%d %H:%M\n") + (owner.config.clock.zone or time.tzname[0]))
    options = say("Set the time"), say("Set the zone")
    if owner.dialogs.choose(_asking(owner, title, now, _NEXT, options)) == 1:
        zones, current = zones_in_use(), owner.config.clock.zone or "Europe/"
        regions = sorted({zone.partition("/")[0] for zone in zones})
        region = _pick(owner, title, say("Region"), regions, current.partition("/")[0])
        cities = [zone.partition("/")[2] for zone in zones if zone.startswith(f"{region}/")]
        city = _pick(owner, title, say("Nearest city"), cities, current.partition("/")[2])
        actions.change(owner, {"clock.zone": f"{region}/{city}"})
        return

    def number(label: Phrase, choices: range, current: int) -> int:
        return int(_pick(owner, title, label, [f"{it:02}" for it in choices], f"{current:02}"))

    zone = ZoneInfo(owner.config.clock.zone) if owner.config.clock.zone else None
    was = datetime.now(zone)
    year = number(say("Year"), YEARS, was.year)
    month = number(say("Month"), range(1, 13), was.month)
    day = number(say("Day"), range(1, calendar.monthrange(year, month)[1] + 1), was.day)
    hour = number(say("Hour"), range(24), was.hour)
    minute = number(say("Minute"), range(60), was.minute)
    moment = datetime(year, month, day, hour, minute, tzinfo=zone)
    client.ask("set_clock", seconds=moment.timestamp())
    owner.tell(title, say("The clock is set to {time}", time=moment.strftime("%Y-%m-%d %H:%M")))


def backup(owner: OwnerService, title: Phrase) -> None:
    _write_to_stick(
        owner, title, "backup", lambda out: write_backup(owner.files, out, owner.files.state)
    )


def report(owner: OwnerService, title: Phrase) -> None:
    _write_to_stick(owner, title, "report", lambda out: actions.report(owner, out))


def restore(owner: OwnerService, title: Phrase) -> None:
    with _stick() as stick:
        found = [file for file in _files_on(stick, ".zip") if "-report-" not in file.name]
        if not found:
            owner.tell(title, say("There is no backup on this stick."))
            return
        file = _pick_file(owner, title, found)
        text = say("Replace this table's games and settings? A copy of them is kept.")
        owner.dialogs.ask(_asking(owner, title, text, say("restore")))
        owner.dialogs.show(title, ONE_MOMENT)
        with file.open("rb") as opened:
            actions.stage(owner, opened)
        owner.restart(Handover())  # even if the stick then fails: the restore is decided


def update(owner: OwnerService, title: Phrase) -> None:
    with _stick() as stick:
        if not (found := _files_on(stick, bundle.SUFFIX)):
            owner.tell(title, say("There is no update on this stick."))
            return
        file = found[0] if len(found) == 1 else _pick_file(owner, title, found)
        owner.dialogs.show(title, ONE_MOMENT)
        actions.update(owner, file, actions.version_in(file))


def restart(owner: OwnerService, title: Phrase) -> None:
    owner.dialogs.ask(_asking(owner, title, say("The game is kept."), say("restart")))
    owner.restart(Handover(), machine=True)


def shut_down(owner: OwnerService, title: Phrase) -> None:
    text = say("To switch it on again, pull the plug and put it back.")
    owner.dialogs.ask(_asking(owner, title, text, say("shut down")))
    actions.shut_down(owner)


def set_up_parts(owner: OwnerService, title: Phrase) -> None:
    text = say("A few questions about the buttons, screen, buzzer and lights.")
    owner.dialogs.ask(_asking(owner, title, text, _NEXT))
    set_up.go_on(owner)


JOBS: Mapping[Job, Callable[[OwnerService, Phrase], None]] = {
    Job.NETWORK: network,
    Job.HOTSPOT: hotspot,
    Job.CLOCK: clock,
    Job.BACKUP: backup,
    Job.RESTORE: restore,
    Job.UPDATE: update,
    Job.REPORT: report,
    Job.SET_UP: set_up_parts,
    Job.RESTART: restart,
    Job.SHUT_DOWN: shut_down,
}


def _asking(
    owner: OwnerService, title: Phrase, text: Phrase, verb: Phrase, options: Sequence[Phrase] = ()
) -> Question:
    """A token works the menu from the page, but does not make its holder the owner."""
    return Question(title, text, verb, options=tuple(options), sources=owner.trusted_buttons)


def _pick(
    owner: OwnerService, title: Phrase, label: Phrase, choices: Sequence[str], current: str = ""
) -> str:
    options = tuple(verbatim(choice.replace("_", " ")) for choice in choices)
    chosen = choices.index(current) if current in choices else 0
    asking = Question(title, label, _NEXT, options=options, chosen=chosen)
    return choices[owner.dialogs.choose(asking)]


def _pick_file(owner: OwnerService, title: Phrase, files: Sequence[Path]) -> Path:
    """The start that backups' names share is left out, or the panel would show little else."""
    names = [file.stem.removeprefix("tableside-").replace("-backup-", " ") for file in files]
    asking = Question(title, say("Which file?"), _NEXT, options=tuple(map(verbatim, names)))
    return files[owner.dialogs.choose(asking)]


@contextmanager
def _stick() -> Iterator[Path]:
    client.ask("open_stick")
    try:
        yield paths.STICK
    finally:
        client.ask("close_stick")


def _files_on(stick: Path, suffix: str) -> list[Path]:
    """At the top or in a folder, the newest first. A Mac leaves a hidden twin beside each file."""
    found = (it for pattern in ("[!.]*", "[!.]*/[!.]*") for it in stick.glob(pattern))
    files = [it for it in found if it.suffix.lower() == suffix and it.is_file()]
    return sorted(files, key=lambda it: (it.stat().st_mtime, it.name), reverse=True)[:MOST_LISTED]


def _write_to_stick(
    owner: OwnerService, title: Phrase, kind: str, write: Callable[[BinaryIO], object]
) -> None:
    owner.dialogs.ask(_asking(owner, title, say("Plug a USB stick in."), say("write to it")))
    owner.dialogs.show(title, ONE_MOMENT)
    with _stick() as stick:
        file, stem = stick / actions.file_name(kind), actions.file_name(kind).removesuffix(".zip")
        for number in range(2, 1000):  # a clock that was never set repeats itself
            file = stick / f"{stem}-{number}.zip" if file.exists() else file
        draft = file.with_suffix(".part")
        try:
            with draft.open("wb") as out:
                write(out)
                out.flush()
                os.fsync(out.fileno())
            draft.rename(file)
        finally:
            draft.unlink(missing_ok=True)
    owner.tell(title, say("Saved as {name}. You can pull the stick out.", name=file.name))
