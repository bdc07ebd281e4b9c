"""A player's own games: beginning, resuming, practice and what follows game over."""
