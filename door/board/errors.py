"""The errors that a sysop can put right."""


class RampdoorError(Exception):
    """Its text is one line that names the cause. The command prints it and exits non-zero."""
