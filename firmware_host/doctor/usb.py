"""Checks which USB buttons are plugged in, and whether this user may read them."""

from collections.abc import Iterator

from firmware_host.config.schema import ButtonsConfig
from firmware_host.devices.usb.input_devices import button_devices

from .access import no_access
from .findings import Finding, advice, fault, ok
from .machine import Machine

SUBJECT = "USB buttons"


def check_usb_buttons(buttons: ButtonsConfig, machine: Machine) -> Iterator[Finding]:
    found = button_devices(machine.root, buttons.usb_devices)
    for device in found:
        file = machine.name(device.file)
        yield no_access(SUBJECT, file, "input", machine) or ok(SUBJECT, f"{device.name}, at {file}")
    if found:
        return
    verdict = fault if buttons.driver == "usb" else advice
    if others := ", ".join(f'"{device.name}"' for device in button_devices(machine.root)):
        text = f"buttons.usb_devices leaves out all that are plugged in: {others}"
        yield verdict(SUBJECT, text, "add a word of the right one's name to it")
    else:
        fix = "plug the encoder or gamepad in; if it is, try another cable, as some only charge"
        yield verdict(SUBJECT, "none are plugged in", fix)
