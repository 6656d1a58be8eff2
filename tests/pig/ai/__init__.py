"""Pig's computer players, as `firmware_host.ai.decisions` describes them."""
