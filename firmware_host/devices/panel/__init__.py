"""The OLED panel."""
