"""The database of finished games."""
