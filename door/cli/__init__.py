"""The rampdoor command."""

__all__: list[str] = []
