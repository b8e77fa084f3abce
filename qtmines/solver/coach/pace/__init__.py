"""Where a game's time went, and what slows a player across games. docs/pace.md has the method."""
