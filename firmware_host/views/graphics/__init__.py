"""One-bit drawing: bitmaps, fonts, the canvas and shared widgets."""
