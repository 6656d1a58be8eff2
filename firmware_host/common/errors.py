"""The errors that a command reports without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class CommandError(Exception):
    """A failure that the user can fix. It is printed as one message, with no traceback."""

    status = 1  # the command's exit status

    @classmethod
    @contextmanager
    def instead_of(cls, kind: type[Exception], context: str = "") -> Iterator[None]:
        """Catch errors of `kind` in the block, and re-raise them as this one: "context: cause"."""
        try:
            yield
        except kind as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise cls(f"{context}: {cause}" if context else cause) from error


class UsageError(CommandError):
    status = 2  # as in argparse
