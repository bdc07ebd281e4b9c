"""The errors that a sysop can put right."""


class RampdoorError(Exception):
    """Its text is one line that names the cause. The command prints it and exits non-zero."""


def as_sentence(reason: str) -> str:
    """An error's words, for a screen. One that begins with a setting's name keeps its case."""
    first = reason.partition(" ")[0]
    start = reason[:1].upper() if first.isalpha() else reason[:1]
    return start + reason[1:] + "." * reason[-1:].isalnum()
