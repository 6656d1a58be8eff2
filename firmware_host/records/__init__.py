"""The record format: a game as lines of text, and as a linked list of positions."""

from .reading import read_record, read_text
from .record import SEAT_KINDS, Header, Notes, Record, Stint
