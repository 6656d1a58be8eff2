"""A gpiozero pin factory on libgpiod. It sleeps in the kernel until an edge comes.

gpiozero's own factories poll: lgpio's wakes two thousand times a second.
"""

import select
import threading
from collections.abc import Callable
from operator import itemgetter
from pathlib import Path
from typing import Any

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero import PinFixedPull
from gpiozero.pins.local import LocalPiFactory, LocalPiPin

from firmware_host.common.background import start_thread

from .pwm import KernelPwm, ThreadPwm, pwm_node

CONSUMER = "tableside"  # the kernel's label on each line that is claimed
EDGES_KEPT = 1024  # the kernel's event buffer. One bad bounce can fill its default of 16
BIASES = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}

PinEdge = tuple[float, bool, Callable[[float, bool], None]]  # the time, the level, and its callback


class GpiodFactory(LocalPiFactory):  # type: ignore[misc]
    """Creates pins on one GPIO chip. Each is a plain input or output, except for `pwm_pin`."""

    def __init__(self, chip: Path, pwm_pin: int | None, root: Path) -> None:
        super().__init__()
        self.chip, self.root = chip, root
        self.pins: dict[Any, Any] = {}  # gpiozero would share them among all local factories
        self.pin_class = lambda _, info: (PwmPin if info.name == f"GPIO{pwm_pin}" else LinePin)(
            self, info
        )
        self._poll = select.epoll()
        self._readers: dict[int, Callable[[], list[PinEdge]]] = {}
        start_thread("pins", self._dispatch_edges)

    def watch(self, descriptor: int, read_edges: Callable[[], list[PinEdge]]) -> None:
        self._readers[descriptor] = read_edges
        self._poll.register(descriptor, select.EPOLLIN)

    def unwatch(self, descriptor: int) -> None:
        if self._readers.pop(descriptor, None):
            self._poll.unregister(descriptor)

    def _dispatch_edges(self) -> None:
        """Deliver edges for ever, in time order across all pins, as a knob's direction needs."""
        while True:
            edges = self._read(self._poll.poll())
            edges += self._read(self._poll.poll(0))  # any that came while those were being read
            for at, high, deliver in sorted(edges, key=itemgetter(0)):
                deliver(at, high)

    def _read(self, ready: list[tuple[int, int]]) -> list[PinEdge]:
        readers = [self._readers.get(descriptor) for descriptor, _ in ready]
        return [edge for read_edges in readers if read_edges for edge in read_edges()]


class LinePin(LocalPiPin):  # type: ignore[misc]
    """An input or an output. Its line is claimed from when it is set up until it is closed."""

    def __init__(self, factory: GpiodFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._settings = gpiod.LineSettings(Direction.INPUT)
        self._request: gpiod.LineRequest | None = None
        self._lock = threading.RLock()  # stops a close while edges are being read

    def close(self) -> None:
        """Release the line, leaving it as an input so that nothing stays driven."""
        with self._lock:
            if (request := self._request) is not None:
                self.factory.unwatch(request.fd)
                self._configure(gpiod.LineSettings(Direction.INPUT))
                self._request = None
                request.release()

    def output_with_state(self, state: bool) -> None:
        """Make it an output and set its level in one step, so that the line cannot glitch."""
        self._configure(gpiod.LineSettings(Direction.OUTPUT, output_value=Value(int(state))))

    def _configure(self, settings: gpiod.LineSettings) -> gpiod.LineRequest:
        config: dict[Any, Any] = {self._number: settings}
        if self._request is None:
            self._request = gpiod.request_lines(
                str(self.factory.chip), config, CONSUMER, event_buffer_size=EDGES_KEPT
            )
        else:
            self._request.reconfigure_lines(config)
        self._settings = settings
        return self._request

    @property
    def _line(self) -> gpiod.LineRequest:
        return self._configure(self._settings) if self._request is None else self._request

    def _get_function(self) -> str:
        return self._settings.direction.name.lower()

    def _set_function(self, value: str) -> None:
        self._configure(gpiod.LineSettings(Direction[value.upper()]))

    def _get_state(self) -> bool:
        return self._line.get_value(self._number) is Value.ACTIVE

    def _set_state(self, value: bool) -> None:
        self._line.set_value(self._number, Value(int(value)))

    def _get_pull(self) -> str:
        return next((pull for pull, bias in BIASES.items() if bias is self._settings.bias), "")

    def _set_pull(self, value: str) -> None:
        if self.info.pull not in (value, ""):
            raise PinFixedPull(f"the board has its own pull-{self.info.pull} resistor on it")
        self._configure(gpiod.LineSettings(Direction.INPUT, bias=BIASES[value]))

    def _set_edges(self, value: str) -> None:
        """Do nothing: both edges are always reported, as every gpiozero input wants."""

    def _enable_event_detect(self) -> None:
        request = self._configure(
            gpiod.LineSettings(Direction.INPUT, Edge.BOTH, self._settings.bias)
        )
        self.factory.watch(request.fd, self._read_edges)

    def _disable_event_detect(self) -> None:
        self.factory.unwatch(self._line.fd)

    def _read_edges(self) -> list[PinEdge]:
        with self._lock:
            request = self._request
            if request is None or not request.wait_edge_events(0):
                return []
            return [
                (edge.timestamp_ns / 1e9, edge.event_type is edge.Type.RISING_EDGE, self._deliver)
                for edge in request.read_edge_events(EDGES_KEPT)
            ]

    def _deliver(self, at: float, high: bool) -> None:
        with self._lock:
            if self._request is not None:
                self._call_when_changed(at, high)


class PwmPin(LocalPiPin):  # type: ignore[misc]
    """A PWM output, whose state is its duty cycle."""

    def __init__(self, factory: GpiodFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._pwm: KernelPwm | ThreadPwm | None = None
        self._hz: float | None = None
        self._duty = 0.0

    def close(self) -> None:
        pwm, self._pwm, self._hz, self._duty = self._pwm, None, None, 0.0
        if pwm is not None:
            pwm.close()

    def _get_function(self) -> str:
        return "output"

    def _set_function(self, value: str) -> None:
        """Do nothing: it is always an output."""

    def _get_state(self) -> float:
        return self._duty

    def _set_state(self, value: float) -> None:
        self._apply(self._hz, value)

    def _get_frequency(self) -> float | None:
        return self._hz

    def _set_frequency(self, value: float | None) -> None:
        self._apply(value, self._duty)

    def _apply(self, hz: float | None, duty: float) -> None:
        if self._pwm is None:
            # Claiming the line would take the pin away from the kernel's PWM.
            if node := pwm_node(self._number, self.factory.root):
                self._pwm = KernelPwm(node, self._number, self.factory.root)
            else:
                self._pwm = ThreadPwm(LinePin(self.factory, self.info))
        self._pwm.set(hz or 0, duty if hz else 0)
        self._hz, self._duty = hz, duty
