"""The board on screen: its cells, the mouse and keys on it, and the counters above it."""
