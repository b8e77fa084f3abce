"""Analysing a position: the editor, and the picture that it was read from."""
