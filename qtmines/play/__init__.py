"""A game in progress and what becomes of it, for the window and the console alike. No Qt."""
