"""One call, with no I/O: bytes and the time in; bytes, errands and a deadline out."""

__all__: list[str] = []
