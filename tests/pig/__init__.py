"""Pig, the example of docs/programmers/adding-a-game.md: a game's folder, outside the package."""
