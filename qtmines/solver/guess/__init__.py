"""Choosing a guess when nothing is certain."""
