"""The high-score bulletins, derived from the store."""

__all__: list[str] = []
