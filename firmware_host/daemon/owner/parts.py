"""`Owner` lists the parts that serve the owner. A job takes only the ones that it needs."""

from typing import NamedTuple

from firmware_host.config import Config
from firmware_host.daemon.loop import Loop
from firmware_host.devices import Wires
from firmware_host.table import Source

from .changer import Changer
from .dialogs import Dialogs
from .power import Power
from .restarts import Restarts


class Hardware(NamedTuple):
    wires: Wires
    is_dark: bool  # the start looked for a panel, and found none
    own_buttons: frozenset[Source]  # a press on these proves that somebody is at the table


class Owner(NamedTuple):
    config: Config
    loop: Loop
    hardware: Hardware
    restarts: Restarts
    dialogs: Dialogs
    power: Power
    changer: Changer
    faults: dict[str, str]  # what is wrong in each file of settings, by its name
    press_login_until: float  # on the monotonic clock; 0 unless the table is new and dark
    run_id: str  # so that the page can tell this run from the last
