"""The flow of a call: the order in which a caller meets the screens."""

__all__: list[str] = []
