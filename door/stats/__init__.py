"""How much the door is used, day by day."""

__all__: list[str] = []
