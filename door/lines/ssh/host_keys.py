"""The keys by which callers know this server. They are made once, and never replaced."""

import os
import secrets
from pathlib import Path

import asyncssh

from door.board.errors import RampdoorError
from door.board.files import Access, create_file, read_small_file
from door.store.data_folder import HOST_KEY_FILES

_RSA_BITS = 3072
_MAX_KEY_BYTES = 65536


def load_host_keys(folder: Path) -> list[asyncssh.SSHKey]:
    keys = []
    for algorithm, name in HOST_KEY_FILES.items():
        path = folder / name
        if not os.path.lexists(path):
            try:
                _make(path, algorithm)
            except OSError as error:
                raise RampdoorError(
                    f"cannot write the SSH host key {path}: {error.strerror}"
                ) from None
        keys.append(_read(path, algorithm))
    return keys


def _make(path: Path, algorithm: str) -> None:
    """The file is whole or absent. If two servers start at once, both use the first one's key."""
    size = {"key_size": _RSA_BITS} if algorithm == "ssh-rsa" else {}
    key = asyncssh.generate_private_key(algorithm, comment="rampdoor", **size)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(8)}")
    try:
        create_file(draft, Access.OWNER)
        with draft.open("r+b") as file:
            file.write(key.export_private_key())
            file.flush()
            os.fsync(file.fileno())
        try:
            os.link(draft, path)  # Unlike a rename, this never replaces a file.
        except OSError:
            if not os.path.lexists(path):
                os.rename(draft, path)  # This file system has no hard links.
    finally:
        draft.unlink(missing_ok=True)


def _read(path: Path, algorithm: str) -> asyncssh.SSHKey:
    try:
        key = asyncssh.import_private_key(read_small_file(path, _MAX_KEY_BYTES))
        if key.get_algorithm() != algorithm:
            raise ValueError(f"it is not an {algorithm} key")
    except OSError as error:
        raise RampdoorError(f"cannot read the SSH host key {path}: {error.strerror}") from None
    except ValueError as error:
        raise RampdoorError(
            f"cannot use the SSH host key {path} ({error}); restore it from a backup, "
            "or delete it to get a new one, which callers' programs will warn them about"
        ) from None
    return key
