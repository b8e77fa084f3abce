"""Hints, reviews, lessons and puzzles."""
