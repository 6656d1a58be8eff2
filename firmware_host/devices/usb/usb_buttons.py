"""Reads all USB buttons on one thread, which sleeps until a key moves or a device comes or goes."""

import ctypes
import errno
import logging
import os
import select
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress

from firmware_host.common.background import start_thread
from firmware_host.config.schema import ButtonsConfig
from firmware_host.devices.status import OK, PartStatus, cause
from firmware_host.devices.wires import OnKey, Wires

from .event_device import EventDevice, KeyChange
from .input_devices import InputDevice, button_devices

log = logging.getLogger(__name__)

IN_ATTRIB, IN_CREATE, IN_DELETE = 0x004, 0x100, 0x200
RETRY_SECONDS = 2.5  # for a device that another program has grabbed: no event marks its release
LATEST_SECONDS = 1.0  # a key that seems older was stamped by some other clock
NONE_PLUGGED_IN = "no USB buttons are plugged in"


class UsbButtons:
    def __init__(
        self,
        config: ButtonsConfig,
        wires: Wires,
        on_key: OnKey,
        status: PartStatus,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._config = config
        self._wires = wires
        self._on_key = on_key
        self._status = status
        self._clock = clock
        self._open: dict[int, EventDevice] = {}
        self._busy = False
        self._closing = os.eventfd(0, os.EFD_CLOEXEC)
        self._thread = start_thread("usb", self._run)

    def close(self, seconds: float) -> None:
        os.eventfd_write(self._closing, 1)
        self._thread.join(seconds)
        if not self._thread.is_alive():
            os.close(self._closing)

    def _run(self) -> None:
        libc, devices = ctypes.CDLL(None, use_errno=True), self._wires.root / "dev"
        if (changes := libc.inotify_init1(os.O_CLOEXEC)) < 0:
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        with ExitStack() as stack:
            stack.callback(os.close, changes)
            stack.callback(self._drop_all)
            # /dev/input is only created with the first device, and udev sets each file's group
            # later.
            libc.inotify_add_watch(changes, bytes(devices), IN_CREATE)
            ready = [changes]
            while self._closing not in ready:
                gone = [self._read(self._open[it]) for it in ready if it in self._open]
                if changes in ready or any(gone) or not ready:
                    watched = IN_CREATE | IN_ATTRIB | IN_DELETE
                    libc.inotify_add_watch(changes, bytes(devices / "input"), watched)
                    self._scan()
                waited_for = [self._closing, changes, *self._open]
                ready = select.select(waited_for, [], [], RETRY_SECONDS if self._busy else None)[0]
                if changes in ready:
                    os.read(changes, 4096)

    def _read(self, source: EventDevice) -> bool:
        """Pass on a device's key changes, and return whether it was unplugged."""
        try:
            self._pass_on(source, source.read())
        except OSError:
            log.info("buttons: %s was unplugged", source.device.name)
            self._drop(source)
            return True
        return False

    def _drop(self, source: EventDevice) -> None:
        self._pass_on(source, source.let_go(time.monotonic()))
        self._open.pop(source.descriptor).close()

    def _drop_all(self) -> None:
        for source in list(self._open.values()):
            self._drop(source)

    def _pass_on(self, source: EventDevice, changes: Iterable[KeyChange]) -> None:
        for key, down, stamp in changes:
            age = time.monotonic() - stamp
            trusted = self._clock is time.monotonic and 0 < age < LATEST_SECONDS
            self._on_key(source.device.identity, key, down, self._clock() - age * trusted)

    def _scan(self) -> None:
        """Open any new devices, and report the status."""
        known = {source.device.file for source in self._open.values()}
        faults, self._busy = [], False
        for device in button_devices(self._wires.root, self._config.usb_devices):
            if device.file not in known and (fault := self._open_device(device)):
                faults.append(fault)
        if not self._open and self._config.driver == "usb":
            faults.append(NONE_PLUGGED_IN)
        self._status.report(faults[0] if faults else OK)

    def _open_device(self, device: InputDevice) -> str | None:
        """Open and grab a device. Return the fault to report, if there is one."""
        try:
            source = EventDevice(device, self._wires.ioctl)
        except PermissionError:
            with suppress(OSError):  # a new file belongs to root until udev sets its group
                if abs(time.time() - device.file.stat().st_ctime) < LATEST_SECONDS:
                    self._busy = True
                    return None
            return f"no permission for {device.name}: add this user to the group input"
        except OSError as error:
            if error.errno == errno.EBUSY:
                self._busy = True
                return f"another program has taken {device.name}"
            going = error.errno in (errno.ENOENT, errno.ENODEV, errno.ENXIO)
            return None if going else f"cannot use {device.name}: {cause(error)}"
        self._open[source.descriptor] = source
        log.info("buttons: using %s", device.name)
        return None
