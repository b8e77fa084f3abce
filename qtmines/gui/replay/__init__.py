"""Watching a game: its review and its pace."""
