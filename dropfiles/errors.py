"""The two errors. Neither quotes the file, which may hold the caller's password."""


class DropFileError(Exception):
    """A drop file cannot be used. The message is one line, with the path and the cause."""


class LayoutError(Exception):
    """A line is not what one format expects. The file may still be in another format."""

    def __init__(self, line: int, complaint: str) -> None:
        super().__init__(f"line {line} {complaint}")
        self.line = line


def refusal(path: str, cause: str) -> DropFileError:
    shown_path = path if path and path.isprintable() else repr(path)
    return DropFileError(f"{shown_path}: {cause}")
