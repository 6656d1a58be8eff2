"""A game in progress: its turns, its buttons and its computer seats."""
