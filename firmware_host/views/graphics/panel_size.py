"""A screen's size in pixels. A panel that is twice as wide or as high shows two of them."""

PANEL_WIDTH, PANEL_HEIGHT = 128, 64
USUAL_SIZE = PANEL_WIDTH, PANEL_HEIGHT
