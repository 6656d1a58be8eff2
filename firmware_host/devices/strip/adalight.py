"""A strip behind a serial controller that speaks Adalight, such as WLED or an Arduino sketch."""

from firmware_host.config.schema import StripConfig
from firmware_host.devices.output import NEVER, Output
from firmware_host.devices.serial.port import SerialPort
from firmware_host.devices.wires import WiringError

from .mixer import DARK, KEEP_ALIVE_SECONDS, Mixer, StripFrame

BOOT_SECONDS = 2.5  # opening the port resets many boards
BOOT_REPEAT_SECONDS = 0.2
# Padding completes a frame that lost bytes, and fills the time in which a controller ignores the
# port while it updates its strip.
PADDING = bytes(40)

# A controller that missed a header reads the pixels as commands: WLED would change its baud
# rate, or wait for JSON. Those values are sent a shade darker.
_COMMANDS = b"AILOlov{\xc9" + bytes(range(0xB0, 0xB8))
_HARMLESS = bytes(
    next(level for level in range(byte, -1, -1) if level not in _COMMANDS) for byte in range(256)
)


def encode(data: bytes) -> bytes:
    high, low = divmod(len(data) // 3 - 1, 256)
    return b"Ada" + bytes([high, low, high ^ low ^ 0x55]) + data.translate(_HARMLESS) + PADDING


class Adalight(Output[StripFrame]):
    dark = DARK

    def __init__(self, config: StripConfig, port: SerialPort) -> None:
        self._mixer = Mixer(config)
        self._port = port
        self._cut_off = False
        self._opening: float | None = None
        self._booted_at = -NEVER

    def send(self, frame: StripFrame) -> None:
        data = encode(self._mixer.mix(frame))
        if self._cut_off:  # the controller is still waiting for the rest of that frame
            data = bytes(len(data)) + data
        port = self._port
        if not port.open():
            raise WiringError(port.status.text)
        port.discard_input()  # boards print text when they boot
        self._cut_off = not port.write(data)
        if self._cut_off:
            raise WiringError(port.status.text)
        now = self.clock()
        if port.opened_at != self._opening:
            self._opening, self._booted_at = port.opened_at, now + BOOT_SECONDS
        # Frames sent faster than the line takes them would queue up, and be shown late.
        self.busy_until = now + port.seconds_for(data)
        repeat = BOOT_REPEAT_SECONDS if now < self._booted_at else KEEP_ALIVE_SECONDS
        self.due = max(now + repeat, self.busy_until)

    def disconnect(self) -> None:
        """Do nothing: the port detects its own faults, and reopening it would reset the board."""

    def close(self) -> None:
        self._port.close()
