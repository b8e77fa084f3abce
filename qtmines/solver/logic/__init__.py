"""What is certain in a position, and each cell's chance of a mine."""
