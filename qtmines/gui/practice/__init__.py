"""Solving puzzles: the course and the drills."""
