"""Watching a recorded game, and checking that every score follows from its record."""
