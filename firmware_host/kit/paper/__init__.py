"""A sheet is drawn once, as plain shapes in millimetres, and then written as PDF and as SVG."""
