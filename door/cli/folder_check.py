"""Tries every file that a call needs, without changing any, and says how to put each right."""

import os
import shlex
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from door.board.errors import RampdoorError
from door.features.news.sender import command_words
from door.store import spool
from door.store.data_folder import (
    SETTINGS_NAME,
    BulletinFiles,
    DataFolder,
    bulletin_files,
    misnamed_settings,
    why_unwritable,
)
from dropfiles.encoding import WINDOWS


def problems(folder: DataFolder) -> list[str]:
    """Each of these would cost a caller their call, their score, a bulletin or the log."""
    if reason := why_unwritable(folder.path):
        return [reason]
    bulletins = [Path(os.path.realpath(file)) for file in _bulletins(folder) if file]
    folders = dict.fromkeys([spool.folder_of(folder.store), *(file.parent for file in bulletins)])
    journal = Path(f"{folder.store.path}-journal")
    files = [folder.store.path, journal, folder.log_path, *spool.waiting_files(folder.store)]
    found = [
        *map(why_unwritable, folders),
        *map(_why_unusable, files),
        *(_why_not_replaceable(folder, file) for file in bulletins),
    ]
    return [reason for reason in dict.fromkeys(found) if reason]


def _bulletins(folder: DataFolder) -> BulletinFiles:
    """The league's are always checked, because the store may not be fit to say if there is one."""
    return bulletin_files(folder, in_league=True)


def command_problems(folder: DataFolder) -> list[str]:
    """The commands are not run, because that would post something."""
    found = []
    for setting in ("news_command", "digest_command"):
        try:
            if getattr(folder.settings, setting):
                found.append(_why_not_a_program(setting, command_words(folder, setting)[0]))
        except RampdoorError as error:
            found.append(str(error))
    return [reason for reason in found if reason]


def _why_not_a_program(setting: str, program: str) -> str | None:
    if sys.platform != "win32":
        with suppress(OSError), open(program, "rb") as file:
            if lacking := _what_it_lacks(file.readline(256)):
                return f"{setting} cannot be run: {program} needs {lacking}"
    return None


def _what_it_lacks(first_line: bytes) -> str | None:
    if first_line.startswith(b"#!"):
        # A DOS line end stays in the name, as it does when the system reads it.
        interpreter = os.fsdecode(first_line[2:].strip(b" \t\n").expandtabs().split(b" ")[0])
        return None if shutil.which(interpreter) else f"{interpreter!r}, which is missing"
    return None if b"\0" in first_line else "a first line such as #!/bin/sh"


def _why_unusable(file: Path) -> str | None:
    # A device is allowed, because a sysop may link the log to /dev/null.
    if os.path.exists(file) and not (file.is_file() or file.is_char_device()):
        return f"{file} is not an ordinary file"
    return why_unwritable(file.parent, file.name)


def _why_not_replaceable(folder: DataFolder, file: Path) -> str | None:
    if reason := folder.why_not_replace(file):
        return f"{file} {reason.removeprefix('it ')}"
    if sys.platform != "win32" and os.path.exists(file):
        parent = file.parent.stat()
        if parent.st_mode & stat.S_ISVTX and os.geteuid() not in (
            0,
            parent.st_uid,
            file.stat().st_uid,
        ):
            return f"this user may not replace {file}, because its folder has the sticky bit"
    return None


def warnings(folder: DataFolder) -> list[str]:
    """Calls work in spite of these, but not as the sysop probably meant."""
    return [
        *(
            f"{name} is ignored; the settings must be in a file called {SETTINGS_NAME}"
            for name in misnamed_settings(folder.path)
        ),
        *_encoding_warnings(folder),
        *_sharing_warnings(folder),
        *_art_warnings(folder),
        *(
            f"{path} is a damaged write that was set aside"
            for path in sorted(spool.folder_of(folder.store).glob("*.damaged"))
        ),
    ]


def _encoding_warnings(folder: DataFolder) -> Iterator[str]:
    """Nothing tells a DOS editor's accents from Windows's, so the sysop is shown the reading."""
    for key, value in folder.settings._asdict().items():
        if isinstance(value, str) and not value.isascii():
            with suppress(UnicodeEncodeError):
                if value.encode(WINDOWS) in folder.settings_path.read_bytes():
                    yield f"{key} reads as {value}; if it should not, save the settings as UTF-8"


def _sharing_warnings(folder: DataFolder) -> list[str]:
    if sys.platform != "win32" and folder.store.path.is_file():
        shared, store = folder.path.stat(), folder.store.path.stat()
        is_ready = store.st_mode & stat.S_IWGRP and store.st_gid == shared.st_gid
        if shared.st_mode & stat.S_IWGRP and not is_ready:
            path = shlex.quote(str(folder.path))
            return [
                "the folder's group may write to it, but other users cannot share the store until "
                f"you run chgrp -R {shared.st_gid} {path}; chmod -R g+rwX {path}"
            ]
    return []


def _art_warnings(folder: DataFolder) -> Iterator[str]:
    for path in sorted(folder.path.glob("*.[aA][nN][sS]*")):
        is_a_picture = (
            path.suffix.lower() == ".ans" and path.stem.lower() in folder.gallery.contents
        )
        if not is_a_picture and path not in _bulletins(folder):
            yield f"{path.name} is ignored; no picture has that name"
        elif not os.access(path, os.R_OK):
            yield f"{path.name} is ignored; this user may not read it"
