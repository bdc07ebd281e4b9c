"""A caller's terminal: the keys that it sends and the bytes that it is sent."""

__all__: list[str] = []
