"""Rampdoor's door: everything between a caller's line and the games."""

__all__: list[str] = []
