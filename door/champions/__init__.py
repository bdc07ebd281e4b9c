"""The monthly standing and the hall of fame. Both are worked out from the tables when asked for."""

__all__: list[str] = []
