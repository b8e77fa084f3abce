"""How to play, the version, and installing."""
