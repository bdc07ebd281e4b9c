"""Root acts as the data folder's owner.

Whoever may write the settings chooses a program to run and files to write, so those must never
have root's rights. Root stays only as the saved user id, which no child process inherits, for
what the sysop asked of root itself: a low port, or a file named on the command line.
"""

import os
import re
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from door.board.errors import RampdoorError

if sys.platform != "win32":
    import pwd

_INSTALLATION = (__file__, os.__file__, sys.executable)
_NOBODY = 65534
_folder: Path | None = None  # The data folder, while root can be taken up again.


def become_owner(folder: Path, settings: Path) -> bool:
    """Return whether this process has become another user."""
    global _folder
    if sys.platform == "win32" or os.geteuid() != 0:
        return False
    else:
        nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))
        user, group = _owner(nearest, settings)
        if user == 0:
            return False
        # Owning a folder does not put a user in its group, which may well be root's.
        groups, home = [group or user], str(nearest)
        with suppress(KeyError):  # A container's user may have no name.
            account = pwd.getpwuid(user)
            home = account.pw_dir
            if user != _NOBODY:
                groups = [account.pw_gid, *os.getgrouplist(account.pw_name, account.pw_gid)]
        try:
            os.setgroups(sorted(set(groups)))
            os.setgid(groups[0])
            if sys.platform == "linux":
                os.setresuid(user, user, 0)
                _folder = folder
            else:
                os.setuid(user)  # Not every Unix can keep root from a child in any other way.
        except OSError as error:
            raise RampdoorError(f"cannot act as {nearest}'s owner: {error.strerror}") from None
        os.environ["HOME"] = home
        if not os.access(nearest, os.X_OK):
            raise RampdoorError(
                f"root acts as user {user} for {nearest}, who may not enter it; "
                "move the folder, or chown it"
            )
        if not all(os.access(path, os.R_OK) for path in _INSTALLATION):
            sys.meta_path.insert(sys.meta_path.index(PathFinder), _RootsModules)
        return True


def _owner(folder: Path, settings: Path) -> tuple[int, int]:
    """The user and group. In root's own folder they are those of whoever may edit the settings."""
    status = folder.stat()
    if status.st_uid or not os.path.exists(settings):
        return status.st_uid, status.st_gid
    file = settings.stat()
    is_shared = file.st_mode & stat.S_IWOTH or (file.st_mode & stat.S_IWGRP and file.st_gid)
    return settings.lstat().st_uid or file.st_uid or (_NOBODY if is_shared else 0), file.st_gid


@contextmanager
def as_root() -> Iterator[None]:
    """Take root up for a moment, if this process began as root. Every thread has it meanwhile."""
    if sys.platform != "win32" and _folder and (user := os.geteuid()):
        os.seteuid(0)
        try:
            yield
        finally:
            os.seteuid(user)
    else:
        yield


def explain(reason: str) -> str:
    """Root does not expect to be denied anything."""
    if sys.platform != "win32" and _folder and re.search("Permission denied|user may not", reason):
        return f"{reason} (root acts as user {os.getuid()} for {_folder})"
    return reason


def reading_named(file: str | Path) -> AbstractContextManager[None]:
    """For a file on the command line, unless it is where the owner could have put any link."""
    is_owners = _folder and Path(os.path.abspath(file)).is_relative_to(_folder)
    return nullcontext() if is_owners else as_root()


def writing_named(file: str | Path) -> AbstractContextManager[None]:
    """The same for one that is written. The owner writes in any folder that is open to them."""
    folder = file if os.path.isdir(file) else os.path.dirname(os.path.abspath(file))
    is_owners = os.access(folder, os.W_OK) and not os.stat(folder).st_mode & stat.S_ISVTX
    return nullcontext() if is_owners else reading_named(file)


def listening_on(port: int) -> AbstractContextManager[None]:
    return as_root() if 0 < port < 1024 else nullcontext()


def reading_installation() -> AbstractContextManager[None]:
    """For Rampdoor's own files, which root may have installed where only root can read them."""
    return as_root() if _RootsModules in sys.meta_path else nullcontext()


def give_up_root() -> None:
    """For good, before callers are let in, unless modules could then no longer be loaded."""
    global _folder
    if sys.platform == "linux" and _folder and _RootsModules not in sys.meta_path:
        os.setresuid(-1, -1, os.getuid())
        _folder = None


class _RootsModules:
    """Imports from an installation that the owner cannot read, such as one under /root."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        with as_root():
            spec = PathFinder.find_spec(name, path)
        if spec and spec.loader:
            for step in ("create_module", "exec_module"):
                setattr(spec.loader, step, as_root()(getattr(spec.loader, step)))
        return spec
