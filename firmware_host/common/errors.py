"""The error that a command reports without a traceback."""

WRONG_CALL = 2  # the exit status for bad usage, as in argparse


class CommandError(Exception):
    """A failure that the user can fix. It is printed as one message, with no traceback."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status
