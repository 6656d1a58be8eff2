"""The errors that a command or the settings page reports as a message, without a traceback."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager


class CommandError(Exception):
    """A failure that the user can fix. It is shown as one message, with no traceback."""

    status = 1  # the command's exit status
    causes: Mapping[str, str] = {}  # for the settings page: what is wrong with each key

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
