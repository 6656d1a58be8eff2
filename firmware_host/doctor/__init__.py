"""Checks of a Pi and its wiring, as far as a config uses them. Each fault comes with its fix.

The checks only look. They change no setting, claim no pin and open no serial port, so they are safe
beside a running table.
"""

from .checks import examine
from .findings import Finding, Severity, report
from .machine import Machine
