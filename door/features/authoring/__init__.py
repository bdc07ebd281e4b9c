"""For those who write games: a game to start from, and a check of the result."""
