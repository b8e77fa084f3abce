"""The commands and the console game."""
