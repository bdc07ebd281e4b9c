"""`rampdoor config`, `rampdoor bulletins` and `rampdoor backup`."""

import os
from argparse import Namespace
from pathlib import Path

from door.bulletins.publish import publish
from door.cli.console import confirm, make_store, open_store, say, today
from door.errors import RampdoorError
from door.files import OWNER_ONLY, replacing
from door.settings_file import default_text


def config(arguments: Namespace) -> None:
    print(default_text(), end="")


def bulletins(arguments: Namespace) -> None:
    for path in publish(make_store(arguments), today(), always=True):
        say(f"Wrote {path}")


def backup(arguments: Namespace) -> None:
    folder, target = open_store(arguments), Path(arguments.file)
    if not folder.store.path.exists():
        raise RampdoorError(f"there is no store in {folder.path} to back up")
    if target.is_dir() or arguments.file.endswith(("/", os.sep)):
        target /= f"rampdoor-{today()}.db"
    if reason := folder.why_not_replace(target):
        raise RampdoorError(f"cannot write {target}: {reason}")
    if target.exists():
        confirm(arguments, f"Replace {target}?")
    try:
        with replacing(target, OWNER_ONLY) as draft:
            folder.store.back_up(draft)
    except OSError as error:
        raise RampdoorError(f"cannot write {target}: {error.strerror}") from None
    say(f"Backed up to {target}")
