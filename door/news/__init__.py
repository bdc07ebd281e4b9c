"""The news: what has happened in the last days, and passing it on to the sysop's command."""

__all__: list[str] = []
