"""Minesweeper that explains its hints and tells you why you lost."""

__version__ = "1.2.0"
