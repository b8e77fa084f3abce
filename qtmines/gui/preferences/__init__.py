"""Changing the settings."""
