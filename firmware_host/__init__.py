"""Tableside: the die, tracker and exhibit kiosk for dice board games."""
