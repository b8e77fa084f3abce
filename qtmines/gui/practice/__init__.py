"""Solving puzzles: the course, the ladder, the rush, mistakes and drills."""
