"""One game from its opening to its last move, whatever it is played for."""
