"""The games: pure state machines, with no I/O, clock or randomness of their own."""

__all__: list[str] = []
