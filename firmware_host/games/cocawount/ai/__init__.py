"""Cocawount's computer players, as `firmware_host.ai.decisions` describes them."""

from pathlib import Path

TABLES = Path(__file__).with_name("tables")
