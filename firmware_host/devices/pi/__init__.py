"""A real Raspberry Pi: its header, its buses and its PWM."""
