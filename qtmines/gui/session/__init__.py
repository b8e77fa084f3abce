"""What is on the board, and all that the activities share."""
