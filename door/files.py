"""Making files and folders with the right permissions, and replacing a file in one step."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

OWNER_ONLY = 0o600
PRIVATE = 0o660  # The group is let in only if the umask allows it.
PUBLIC = 0o644  # The BBS may run as another user, so the umask is overruled.


def create_file(path: Path, mode: int) -> None:
    os.close(os.open(path, os.O_CREAT | os.O_WRONLY, mode))
    if mode == PUBLIC:
        _allow(path, mode)


def create_public_folder(path: Path) -> None:
    """Make the folder, and any missing ones above it, so that every user can enter them."""
    for folder in (*reversed(path.parents), path):
        if not folder.is_dir():
            folder.mkdir(exist_ok=True)
            _allow(folder, 0o755)


def _allow(path: Path, mode: int) -> None:
    present = path.stat().st_mode
    if present & mode != mode:
        path.chmod(present | mode)


@contextmanager
def replacing(path: Path, mode: int) -> Iterator[Path]:
    """Give an empty draft to fill, which takes the place of `path` if no error is raised.

    Whoever reads `path` meanwhile sees the whole old file or the whole new one. The draft's name
    is always the same, so one that a killed process left is cleared away the next time.
    """
    draft = path.with_name(f".{path.name}.new")
    try:
        draft.unlink(missing_ok=True)
        create_file(draft, mode)
        yield draft
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
