"""What every layer uses: threads, files, archives, sockets, text and players' names."""
