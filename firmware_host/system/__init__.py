"""What an installed table needs root for, and the daemon's way to ask for it.

The daemon imports only `paths`, `client` and `bundle`. The rest runs as root, in the helper.
"""
