"""Whole-program checks that are too slow, or need too much, for the test suite."""
