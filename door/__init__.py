"""Rampdoor's door: everything between a caller's line and the games."""

__version__ = "3.0.0"
__all__: list[str] = []
