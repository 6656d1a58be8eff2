"""Helpers that every layer uses: threads, files, zip archives, sockets, text and players' names."""
