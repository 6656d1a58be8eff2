"""Cuts a control stream into lines, and removes what terminals and cables add to them."""

import math
import re

from .protocol import MAX_LINE, has_verb

PAUSE_SECONDS = 1.0  # noise that is followed by this much silence belongs to no line
ABANDONED_SECONDS = 60.0  # nor does anything else, after this much
KEY_SECONDS = 0.06  # a byte that comes alone after this much silence was typed
SHORTEST_COMMAND = 4

# A controller may put a command between STX and ETX. Alone, ETX is Ctrl-C.
_FRAMED = re.compile(rb"\x02([^\x02\x03\r\n]*)\x03")
_NOT_TYPED = re.compile(
    rb"""
      \xff\xfa.*?\xff\xf0 | \xff[\xfb-\xfe]. | \xff[\xf1-\xf3\xf5\xf6\xf9]  # telnet (RFC 854)
    | \x1b\[[0-?]*[ -/]*[@-~] | \x1bO[A-Z]  # arrow keys, and the brackets round pasted text
    | [\x00\x11\x13]  # padding, XON and XOFF
    """,
    re.VERBOSE | re.DOTALL,
)
_ERASERS = re.compile(rb"([\x08\x7f\x17\x15\x03]|\xff[\xf4\xf7\xf8])")
_CHARACTER, _WORD = re.compile(rb".[\x80-\xbf]*$"), re.compile(rb"\S+\s*$")
_ERASED = {b"\x08": _CHARACTER, b"\x7f": _CHARACTER, b"\xff\xf7": _CHARACTER, b"\x17": _WORD}
_LEADING_NOISE = re.compile(rb"^[^!-~]+")
_NOISE = re.compile(r"[\x00-\x08\x0e-\x1f\ufffd]")


class LineReader:
    """Collects bytes into lines. With a `timeout`, silence ends one that is not being typed."""

    def __init__(self, timeout: float | None = None) -> None:
        self._timeout = timeout
        self._begun = b""
        self._heard_at = -math.inf
        self._after_cr = False
        self._typed_up_to = 0  # where in the line a person last paused between two keys
        self._stray = 0  # the length of a beginning that may be a glitch, though it is printable

    @property
    def read_timeout(self) -> float | None:
        """The silence after which the caller has to `feed` a line ending, or None."""
        whole = not self._typed_up_to and len(_as_typed(self._begun)) >= SHORTEST_COMMAND
        return self._timeout if self._timeout and whole else None

    def feed(self, data: bytes, now: float) -> list[bytes]:
        """Return the lines that the data completes. An over-long one is cut just past the limit."""
        silence, self._heard_at = now - self._heard_at, now
        if silence >= ABANDONED_SECONDS or (silence >= PAUSE_SECONDS and _is_noise(self._begun)):
            self._begun = b""
        self._note_pause(silence, one_key=len(data) == 1)
        skipped = self._after_cr and data.startswith(b"\0")  # telnet's Enter is CR NUL
        data, self._after_cr = data[skipped:], data.endswith(b"\r") if data else self._after_cr
        data = self._begun + data
        if self._stray and has_verb(data[self._stray :]):
            data = data[self._stray :]
            self._typed_up_to, self._stray = self._typed_up_to - self._stray, 0
        parts = re.split(rb"\r\0?|\n", _FRAMED.sub(rb"\1\n", data))
        *lines, self._begun = (part[: MAX_LINE + 1] for part in parts)
        if lines:
            self._typed_up_to = self._stray = 0
        return [line for line in map(_finished, lines) if line]

    def _note_pause(self, silence: float, one_key: bool) -> None:
        typed = len(_as_typed(self._begun))
        if not typed:
            self._typed_up_to = self._stray = 0
        elif typed < SHORTEST_COMMAND and silence >= PAUSE_SECONDS:
            self._typed_up_to = self._stray = len(self._begun)
        elif silence >= (self._timeout or math.inf) or (one_key and silence >= KEY_SECONDS):
            self._typed_up_to = len(self._begun)


def _finished(line: bytes) -> bytes:
    """Clean a complete line. One of nothing but noise is kept, so that it gets its reply."""
    return line if len(line) > MAX_LINE else _as_typed(line) or line.strip()


def _as_typed(line: bytes) -> bytes:
    return _LEADING_NOISE.sub(b"", _edited(line))


def _edited(line: bytes) -> bytes:
    """Apply the editing keys: Backspace, Delete and Ctrl-W, and Ctrl-U or Ctrl-C to erase all."""
    kept, *rest = _ERASERS.split(_NOT_TYPED.sub(b"", line))
    for eraser, typed in zip(rest[::2], rest[1::2], strict=True):
        kept = (_ERASED[eraser].sub(b"", kept) if eraser in _ERASED else b"") + typed
    return kept


def _is_noise(begun: bytes) -> bool:
    """Whether a begun line is no text: a glitch at power-on, or a probe that looks for modems."""
    typed = _as_typed(begun)
    return not typed or bool(_NOISE.search(typed.decode(errors="replace")))
