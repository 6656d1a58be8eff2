"""Adapt a museum's logo and colours to the panel, the page and paper."""
