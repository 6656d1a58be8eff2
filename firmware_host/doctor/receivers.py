"""Checks that there is a route to the DDP controller and each OSC receiver. It sends nothing."""

from collections.abc import Iterator

from firmware_host.config import Config
from firmware_host.config.addresses import DDP_PORT, parse_receiver
from firmware_host.devices import WiringError
from firmware_host.devices.udp import connected

from .findings import Finding, fault, ok


def check_receivers(config: Config) -> Iterator[Finding]:
    if config.strip.driver == "ddp":
        yield _receiver("strip", *parse_receiver(config.strip.host or "", DDP_PORT))
    for address in config.cues.osc:
        yield _receiver("OSC", *parse_receiver(address))


def _receiver(subject: str, host: str, port: int) -> Finding:
    try:
        with connected(host, port) as line:
            address = line.getpeername()[0]
    except WiringError as error:
        return fault(subject, error.cause, error.fix)
    return ok(subject, f"there is a route to {address}, port {port}; the self-test sends to it")
