"""A month of visit counts, and their export to a spreadsheet."""

UNDATED = "undated"  # the day of the counts that were made with an unset clock
INHERITED = "inherited:"  # before a count's name: how much of it came with another table's backup
INHERITED_GAMES = f"{INHERITED}games_started"
