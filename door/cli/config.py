"""`rampdoor config`: a commented settings file, which never takes the place of the sysop's own."""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from door.board.errors import RampdoorError
from door.board.files import Access, create_file, create_folder
from door.board.settings_file import default_text
from door.console.command import UPKEEP, Command, option
from door.console.output import say, warn
from door.store.data_folder import SETTINGS_NAME, find_data_folder, kept_settings


def config(arguments: Namespace) -> None:
    path = find_data_folder(arguments.data) / SETTINGS_NAME
    if _is_the_output(path):
        _undo_redirection(path)
    elif arguments.write:
        create_folder(path.parent)
        # The file may come to hold secrets, so only those who share the folder may read it.
        if not create_file(path, Access.SHARED):
            raise RampdoorError(f"{path} is there already, and was left as it is")
        path.write_text(default_text(), "utf-8")
        say(f"Wrote {path}")
    else:
        print(default_text(), end="")


def _is_the_output(path: Path) -> bool:
    with suppress(OSError, AttributeError):
        return os.path.samestat(os.fstat(sys.stdout.fileno()), path.stat())
    return False


def _undo_redirection(path: Path) -> None:
    """With `config > rampdoor.toml`, the shell has emptied the file before we begin."""
    if path.stat().st_size:
        raise RampdoorError(f"{path} already has settings, and was left as it is")
    if kept := kept_settings(path.parent):
        sys.stdout.buffer.write(kept)
        warn(
            f"> emptied {path}, so the settings that the board last used are back in it. "
            "To start again, delete it and run rampdoor config --write"
        )
    else:
        print(default_text(), end="")


COMMANDS = [
    Command(
        "config",
        "print a commented rampdoor.toml",
        config,
        [option("--write", action="store_true", help="put it in the data folder, if it has none")],
        group=UPKEEP,
    )
]
