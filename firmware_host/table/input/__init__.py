"""From button edges to gestures, and from gestures to the active scene."""
