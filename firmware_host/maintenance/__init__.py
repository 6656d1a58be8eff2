"""What an owner does to a table: change its settings, back it up, restore it, report on it.

These work on files alone, so the commands, the menu and the settings page share them.
"""
