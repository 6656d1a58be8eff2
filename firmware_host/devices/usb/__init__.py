"""Buttons on USB: arcade encoders, gamepads, keypads and keyboards."""
