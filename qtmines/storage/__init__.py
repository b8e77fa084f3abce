"""What is kept between runs: settings, the game under way and the history."""
