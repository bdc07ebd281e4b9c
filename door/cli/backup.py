"""`rampdoor backup`."""

import os
from argparse import Namespace
from pathlib import Path

from door.cli.console import confirm, say, showing_progress
from door.cli.store_access import open_store, today
from door.errors import RampdoorError
from door.files import Access, replacing
from door.store.backup import back_up


def backup(arguments: Namespace) -> None:
    folder, target = open_store(arguments), Path(arguments.file)
    if not folder.store.path.exists():
        raise RampdoorError("there is nothing to back up")
    if target.is_dir() or arguments.file.endswith(("/", os.sep)):
        target /= f"rampdoor-{today()}.db"
    if reason := folder.why_not_replace(target):
        raise RampdoorError(f"cannot write {target}: {reason}")
    if target.exists():
        confirm(arguments, f"Replace {target}?")
    try:
        with replacing(target, Access.OWNER) as draft, showing_progress() as progress:
            back_up(folder.store, draft, progress)
    except OSError as error:
        raise RampdoorError(f"cannot write {target}: {error.strerror}") from None
    say(f"Backed up to {target}")
