"""Putting sentences together."""

from qtmines.wording.explanation import paragraph as paragraph
