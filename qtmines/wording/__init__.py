"""Findings as sentences, for window and terminal alike."""
