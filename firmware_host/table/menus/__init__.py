"""Setup, the menus and the tools that they open."""
