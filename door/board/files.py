"""Making, opening and replacing files in a folder that several Unix users may share.

A new file or folder takes its owner, its group and its sharing from the folder that it is in. So
it makes no difference which user happens to make it.
"""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from pathlib import Path

_BINARY = getattr(os, "O_BINARY", 0)
# With this flag, opening a named pipe fails or returns at once instead of waiting for ever.
_NEVER_WAIT = getattr(os, "O_NONBLOCK", 0)


class Access(Enum):
    OWNER = auto()
    SHARED = auto()  # Those who may write to the folder may read and write the file.
    PUBLIC = auto()  # Everybody may read it as well, whatever the umask.


def create_file(path: Path, access: Access) -> bool:
    """Make an empty file, or return False if something is there already."""
    mode = {Access.OWNER: 0o600, Access.SHARED: 0o660, Access.PUBLIC: 0o666}[access]
    try:
        descriptor = os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, mode)
    except FileExistsError:
        return False
    try:
        _inherit(descriptor, path.parent, access)
    finally:
        os.close(descriptor)
    return True


def create_folder(path: Path) -> None:
    """Make the folder, and any missing ones above it, so that every user can enter them."""
    for folder in (*reversed(path.parents), path):
        if not folder.is_dir():
            folder.mkdir(exist_ok=True)
            if sys.platform != "win32":
                descriptor = os.open(folder, os.O_RDONLY | os.O_NOFOLLOW)
                try:
                    _inherit(descriptor, folder.parent, Access.PUBLIC)
                finally:
                    os.close(descriptor)


def _inherit(descriptor: int, folder: Path, access: Access) -> None:
    """It works on the open file, since another user could swap what its path leads to."""
    if sys.platform != "win32":
        parent, mode = folder.stat(), os.fstat(descriptor).st_mode
        # A sticky folder, such as /tmp, is a public place and not one that is being shared.
        is_sticky = parent.st_mode & stat.S_ISVTX
        if access is Access.PUBLIC:
            mode |= 0o755 if stat.S_ISDIR(mode) else 0o644
        if access is not Access.OWNER and not is_sticky:
            if parent.st_mode & stat.S_IWGRP:
                mode |= 0o060 | (stat.S_ISGID if stat.S_ISDIR(mode) else 0)
            if parent.st_mode & stat.S_IWOTH:
                mode |= 0o006
        # Only root may give a file away, and some file systems have no owners or modes at all.
        with suppress(OSError):
            if not is_sticky:
                os.fchown(descriptor, parent.st_uid if os.geteuid() == 0 else -1, parent.st_gid)
        with suppress(OSError):
            os.fchmod(descriptor, stat.S_IMODE(mode))


@contextmanager
def replacing(path: Path, access: Access) -> Iterator[Path]:
    """Give an empty draft to fill, which takes the place of `path` if no error is raised.

    Whoever reads `path` meanwhile sees the whole old file or the whole new one. The draft's name
    is always the same, so one that a killed process left is cleared away the next time.
    """
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    create_file(draft, access)
    ours = draft.stat()
    try:
        yield draft
        if not os.path.samestat(ours, draft.stat()):
            raise OSError(errno.EBUSY, "another process is writing it")
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            if os.path.samestat(ours, draft.stat()):
                draft.unlink()


def read_small_file(path: Path, max_bytes: int) -> bytes:
    """Raise ValueError for a pipe, a device or a file that is too large, without waiting on it."""
    descriptor = os.open(path, os.O_RDONLY | _NEVER_WAIT | _BINARY)
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise ValueError("it is not an ordinary file")
        if status.st_size > max_bytes:
            raise ValueError(f"it is larger than {max_bytes:,} bytes")
        with open(descriptor, "rb", closefd=False) as file:
            return file.read(max_bytes)
    finally:
        os.close(descriptor)


def append(path: Path, data: bytes) -> None:
    """Add all of the data to a shared file, or raise OSError. It never waits on a pipe."""
    create_file(path, Access.SHARED)
    # O_CREAT is for a symbolic link whose target has not been made yet.
    flags = os.O_WRONLY | os.O_APPEND | os.O_CREAT | _NEVER_WAIT | _BINARY
    descriptor = os.open(path, flags, 0o660)
    try:
        if os.write(descriptor, data) < len(data):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    finally:
        os.close(descriptor)
