"""Other programs' recorded games, one module for each format."""
