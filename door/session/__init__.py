"""One call, with no I/O. Bytes and the time go in, and bytes, jobs and a deadline come out."""

__all__: list[str] = []
