"""The league's screens, which L opens."""

__all__: list[str] = []
