"""The high-score bulletins, which are derived from the store."""

__all__: list[str] = []
