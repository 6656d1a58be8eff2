"""Emulated pins, buses, panels and strips, written from the chips' protocols."""
