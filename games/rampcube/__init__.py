"""Rampcube: catch tiles and build Cubes. After the 1991 game by William Soleau."""

__all__: list[str] = []
