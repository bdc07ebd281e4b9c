"""One module for each screen. A screen draws itself, takes keys and closes with a result."""

__all__: list[str] = []
