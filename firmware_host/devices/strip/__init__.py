"""LED strips."""
