"""The browser table: a page that presses the mock pins and shows what the emulators decoded."""

from .board import statement_json
from .server import Server
from .sources import Archive, Rig, Sources, UnreadableError, Wording

__all__ = ["Archive", "Rig", "Server", "Sources", "UnreadableError", "Wording", "statement_json"]
