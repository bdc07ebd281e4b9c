"""The one SQLite store that all nodes share."""

__all__: list[str] = []
