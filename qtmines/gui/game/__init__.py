"""Playing a game: its model, its result, and keeping it."""
