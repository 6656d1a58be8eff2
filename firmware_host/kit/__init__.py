"""The build kit: boards, templates, wiring and parts list, drawn from the config and the spiral.

Importing this needs the extra `[kit]`.
"""
