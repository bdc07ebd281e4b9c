"""Who is on, and their games as they are played. Processes share both through small files."""

__all__: list[str] = []
