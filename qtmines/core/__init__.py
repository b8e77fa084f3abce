"""The rules of the game and its one record. No Qt, no files."""
