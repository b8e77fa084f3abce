"""The player's past games: the statistics, and importing replays."""
