"""Cuts a control stream into lines, less what terminals and cables add to what was typed."""

import math
import re

MAX_LINE = 256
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
_VERB = re.compile(
    rb"(?i)PRESS|HOLD|PLAY|NEW |NAMES|PAUSE|RESUME|RESET|STATE|RECORD|WATCH|SLEEP|WAKE"
)
_NOISE = re.compile(r"[\x00-\x08\x0e-\x1f\ufffd]")


class LineReader:
    """With a `timeout`, silence also ends a line, unless somebody is typing it key by key."""

    def __init__(self, timeout: float | None = None) -> None:
        self._timeout = timeout
        self._begun = b""
        self._heard_at = -math.inf
        self._after_cr = False
        self._typed_up_to = 0  # where in the line a person last paused between two keys
        self._stray = 0  # the length of a beginning that may be a glitch, though it is printable

    @property
    def patience(self) -> float | None:
        """After how much silence to call `feed` with a line ending, if at all."""
        whole = not self._typed_up_to and len(_as_typed(self._begun)) >= SHORTEST_COMMAND
        return self._timeout if self._timeout and whole else None

    def feed(self, data: bytes, now: float) -> list[bytes]:
        """Of a line that is too long, it gives just enough to tell."""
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


def has_verb(line: bytes) -> bool:
    return bool(_VERB.match(line))


def _finished(line: bytes) -> bytes:
    """A line of nothing but noise stays as it is, so that it gets its one reply."""
    return line if len(line) > MAX_LINE else _as_typed(line) or line.strip()


def _as_typed(line: bytes) -> bytes:
    return _LEADING_NOISE.sub(b"", _edited(line))


def _edited(line: bytes) -> bytes:
    """After Backspace, Delete and Ctrl-W, and Ctrl-U or Ctrl-C, which erase it all."""
    kept, *rest = _ERASERS.split(_NOT_TYPED.sub(b"", line))
    for eraser, typed in zip(rest[::2], rest[1::2], strict=True):
        kept = (_ERASED[eraser].sub(b"", kept) if eraser in _ERASED else b"") + typed
    return kept


def _is_noise(begun: bytes) -> bool:
    """Such as a glitch at power-on, or the binary probe of a program that looks for modems."""
    typed = _as_typed(begun)
    return not typed or bool(_NOISE.search(typed.decode(errors="replace")))
