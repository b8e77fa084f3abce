"""Themes, icons, translations and notices."""
