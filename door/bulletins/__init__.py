"""The bulletins of scores and news, which are derived from the store."""

__all__: list[str] = []
