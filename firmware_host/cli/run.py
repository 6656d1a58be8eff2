"""`tableside run`: the daemon. The self-test shares its flags and its signals."""

import argparse
import signal
import sys

from firmware_host.common.errors import CommandError
from firmware_host.common.structs import replace
from firmware_host.config import Config, ConfigError, parse_address
from firmware_host.config.addresses import parse_serial_port
from firmware_host.daemon.event_queue import EventQueue
from firmware_host.daemon.owner.restarts import Restarts, State, is_restart
from firmware_host.games import RuleError
from firmware_host.maintenance.table_files import TableFiles
from firmware_host.records import Record

from . import options, records

# Each of these would otherwise kill the process, and leave the lights on.
ENDINGS = (
    signal.SIGTERM,
    signal.SIGINT,
    signal.SIGHUP,
    signal.SIGQUIT,
    signal.SIGUSR1,
    signal.SIGUSR2,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_arguments(parser)
    options.add_state_dir(parser)
    parser.add_argument(
        "--control",
        type=_serial_port,
        metavar="PORT",
        help="speak the control protocol on this serial port or URL",
    )
    parser.add_argument(
        "--seed", type=int, metavar="N", help="repeatable dice, for tests and demos"
    )
    parser.add_argument("--load", metavar="FILE", help="go on from this game record")


def run(args: argparse.Namespace) -> int:
    args.state_dir = options.state_dir(args).absolute()
    loaded = _record(args.load) if args.load and not is_restart() else None
    event_queue = signalled_queue()
    restarts = Restarts(TableFiles(options.config_path(args), args.state_dir))
    try:
        _play(args, restarts, loaded, event_queue)
    except Exception as error:
        if restarts.state is not State.ON_TRIAL:
            raise
        print(f"tableside: the new settings do not start: {error}", file=sys.stderr)
        restarts.runs_again = True  # the next run rolls them back
    if restarts.runs_again and signal.getsignal(signal.SIGTERM) is not signal.SIG_IGN:
        restarts.exec_again()
    return 0


def _play(
    args: argparse.Namespace, restarts: Restarts, loaded: Record | None, event_queue: EventQueue
) -> None:
    faults: list[ConfigError] = []
    config = _with_address(restarts.config_for_this_run(options.config(args, faults)), args)
    if args.control:
        config = replace(config, control=replace(config.control, port=args.control))

    from firmware_host.daemon.process import Launch, started

    state, insist = args.state_dir, bool(args.web)
    launch = Launch(config, state, args.virtual, args.seed, loaded, insist, restarts, faults)
    with started(launch, event_queue) as loop:
        loop.run()


def _record(name: str) -> Record:
    try:
        return records.load(name)
    except RuleError as error:
        raise CommandError(records.fault(name, error)) from error


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--virtual", action="store_true", help="emulate GPIO, I2C and SPI; serial ports stay real"
    )
    options.add_config(parser)
    parser.add_argument(
        "--web",
        type=_address,
        metavar="HOST:PORT",
        help='serve the table to browsers, or "off" (default: loopback with --virtual, else off)',
    )


def config_of(args: argparse.Namespace) -> Config:
    return _with_address(options.config(args), args)


def _with_address(config: Config, args: argparse.Namespace) -> Config:
    return replace(config, web=replace(config.web, address=args.web)) if args.web else config


def signalled_queue() -> EventQueue:
    """Make an event queue that closes on a stop signal. Later signals are ignored."""
    event_queue = EventQueue()

    def end(*_: object) -> None:
        for number in ENDINGS:
            signal.signal(number, signal.SIG_IGN)
        event_queue.close()

    for number in ENDINGS:
        if number is not signal.SIGHUP or signal.getsignal(number) is not signal.SIG_IGN:  # nohup
            signal.signal(number, end)
    return event_queue


def _address(text: str) -> str:
    if text.lower() == "off":
        return "off"
    try:
        parse_address(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    return text


def _serial_port(text: str) -> str:
    try:
        return parse_serial_port(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
