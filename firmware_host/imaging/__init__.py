"""A museum's logo and colours, made fit for the panel, the page and paper."""
