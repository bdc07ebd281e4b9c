"""Racing the ghost of a finished game."""
