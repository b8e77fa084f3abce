"""Made-up Minesweeper screenshots, to train and to try the screenshot reader."""
