"""Themes, the pictures of cells, and small widgets that several windows share."""
