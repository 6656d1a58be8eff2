"""Injects write errors into an emulated bus or pin."""

import errno
import os


class FaultInjector:
    """Counts the writes on one wire, and fails those that it is told to."""

    def __init__(self) -> None:
        self.writes = 0
        self._failing = range(0)
        self._code = errno.EIO
        self._share = 0.0

    def fail(
        self, code: int = errno.EIO, *, after: int = 0, times: int | None = 1, share: float = 0.5
    ) -> None:
        """Let `after` writes pass, then cut `times` of them off at `share` of their bytes.

        With `times=None` they fail until `mend`.
        """
        first = self.writes + after
        self._code, self._share = code, share
        self._failing = range(first, 2**62 if times is None else first + times)

    def mend(self) -> None:
        self._failing = range(0)

    def next_write(self, data: bytes) -> tuple[bytes, OSError | None]:
        """Count one write, and return the bytes that get through and the error to raise, if any."""
        failing = self.writes in self._failing
        self.writes += 1
        if failing:
            return data[: int(len(data) * self._share)], os_error(self._code)
        return data, None


def os_error(code: int) -> OSError:
    return OSError(code, os.strerror(code))
