"""One setting as a sysop types it, and changing it in rampdoor.toml with the rest left alone."""

import errno
import os
import re
import stat
import sys
from codecs import BOM_UTF8
from pathlib import Path
from typing import Any, cast

import tomlkit

from door.board.errors import RampdoorError
from door.board.files import Access, create_file, replacing
from door.board.settings import Board, Settings
from door.board.settings_file import ABOUT, checked_setting, decode, default_text, read_settings

_NOTHING = "-"
_WORDS = dict.fromkeys(("yes", "y", "on", "true"), True)
_WORDS |= dict.fromkeys(("no", "n", "off", "false"), False)


def current_settings(path: Path) -> Settings:
    return read_settings(path) if os.path.lexists(path) else Settings()


def with_setting(settings: Settings, key: str, value: Any) -> Settings:
    return settings._replace(**{key: value})


def meaning(key: str) -> list[str]:
    """What it is for, and what may be typed."""
    about, default = ABOUT[key], Settings._field_defaults[key]
    # The file's examples are in its own notation.
    words = re.sub(r'[\[\]"]', "", " ".join(about.text.split()).replace('""', "None"))
    if isinstance(default, bool):
        how = "Type yes or no."
    elif isinstance(about.allowed, range):
        lowest, highest = about.allowed[0], about.allowed[-1]
        how = f"A number from {lowest}{f' to {highest}' * (highest < 10**6)}."
    elif isinstance(default, tuple):
        among = f"Any of {', '.join(about.allowed)}. " if isinstance(about.allowed, tuple) else ""
        how = f"{among}Put commas between them, or type {_NOTHING} for none."
    elif isinstance(about.allowed, tuple):
        how = f"Type {' or '.join(about.allowed)}."
    else:
        how = f"Type {_NOTHING} for none."
    return [words, how]


def typed_form(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (", ".join(value) if isinstance(value, tuple) else str(value)) or _NOTHING


def read_typed(key: str, typed: str) -> object:
    """It passes the same checks as a value in the file."""
    default, text = Settings._field_defaults[key], "" if typed == _NOTHING else typed
    if isinstance(default, bool):
        if text.lower() not in _WORDS:
            raise RampdoorError("type yes or no")
        return _WORDS[text.lower()]
    if isinstance(default, int) and re.fullmatch("-?[0-9]{1,18}", text):
        return checked_setting(key, int(text))
    if isinstance(default, tuple):
        return checked_setting(key, [item.strip() for item in text.split(",") if item.strip()])
    return checked_setting(key, text)


def write_setting(path: Path, key: str, old: object, new: object) -> None:
    """A file that was not in UTF-8 is written in it."""
    before, path = current_settings(path), Path(os.path.realpath(path))
    if getattr(before, key) != old:
        raise RampdoorError(f"somebody else has just changed {key}; nothing was saved")
    create_file(path, Access.SHARED)
    if not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    data = path.read_bytes()
    text = _changed(decode(data) if data else default_text(), key, new)
    text = text.replace("\n", "\r\n" if b"\r\n" in data else "\n")
    data = BOM_UTF8 * data.startswith(BOM_UTF8) + text.encode()
    status = path.stat()
    try:
        with replacing(path, Access.OWNER) as draft:
            draft.write_bytes(data)
            if read_settings(draft) != with_setting(before, key, new):
                raise RampdoorError(f"{key} cannot be changed alone in {path}; edit that by hand")
            if sys.platform != "win32":
                os.chown(draft, status.st_uid, status.st_gid, follow_symlinks=False)
            draft.chmod(stat.S_IMODE(status.st_mode))
    except PermissionError:
        # It is another user's, shared through its group. Only writing into it keeps it theirs.
        with path.open("r+b") as file:
            file.write(data)
            file.truncate()


def _changed(text: str, key: str, new: object) -> str:
    document, value = tomlkit.parse(text), list(new) if isinstance(new, tuple) else new
    if key == "boards":  # Only their secrets are ever changed.
        tables: Any = document[key]
        for table, board in zip(tables, cast(list[Board], value), strict=True):
            if table.get("secret", "") != board.secret:
                table["secret"] = board.secret
        return document.as_string()
    if key not in document:
        # Anywhere lower it might fall in a table, or part one from its comment.
        return tomlkit.dumps({key: value}) + text
    if isinstance(value, list) and isinstance(listed := document[key], list):
        # Each item of a list may have a comment of its own, such as why an address is banned.
        for index in reversed(range(len(listed))):
            if listed[index] not in value:
                del listed[index]
        for item in value:
            if item not in listed:
                listed.append(item)
    if document[key] != value:
        document[key] = value
    return document.as_string()
