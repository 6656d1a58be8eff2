"""The owner's login sessions on the settings page."""

import os
import threading
import time
from collections.abc import Iterable

from firmware_host.common.files import digest

SESSION_SECONDS = 1800.0  # since its last use
MOST_SESSIONS = 8


class Sessions:
    """Only a hash of each token is kept, as a restart writes them to disk. Any thread may call."""

    def __init__(self, hashes: Iterable[str]) -> None:
        self._expiry = dict.fromkeys(hashes, time.monotonic() + SESSION_SECONDS)
        self._lock = threading.RLock()

    def live(self) -> list[str]:
        """The hashes of the sessions that have not expired, the most recently used last."""
        with self._lock:
            newest = sorted(self._expiry, key=self._expiry.__getitem__)[-MOST_SESSIONS:]
            self._expiry = {it: self._expiry[it] for it in newest}
            return [it for it in newest if self._expiry[it] > time.monotonic()]

    def open(self) -> str:
        token = os.urandom(24).hex()
        with self._lock:
            self._expiry[digest(token.encode())] = time.monotonic() + SESSION_SECONDS
        return token

    def renew(self, token: str) -> bool:
        """Extend a token's session, and return whether it has one."""
        with self._lock:
            if is_live := (hashed := digest(token.encode(errors="replace"))) in self.live():
                self._expiry[hashed] = time.monotonic() + SESSION_SECONDS
            return is_live

    def clear(self) -> None:
        with self._lock:
            self._expiry.clear()
