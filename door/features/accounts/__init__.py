"""Signing in, passwords, remembered keys and each player's options."""
