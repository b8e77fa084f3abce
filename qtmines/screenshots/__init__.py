"""Read a position from a picture of any Minesweeper. `reader.read` is the way in."""
