"""Calls, players, games and minutes by day."""
