"""`rampdoor backup`."""

import os
from argparse import Namespace
from pathlib import Path

from door.board import time_zone
from door.board.errors import RampdoorError
from door.board.owner import writing_named
from door.console.command import YES, Command, option
from door.console.folder import log_change, now, open_store
from door.console.output import confirm, say, showing_progress, warn
from door.features.backups.backup import back_up, files_beside_store, is_zip_name


def backup(arguments: Namespace) -> None:
    folder, target = open_store(arguments), Path(arguments.file)
    if not folder.store.path.exists():
        raise RampdoorError("there is nothing to back up")
    with writing_named(target):
        is_folder = target.is_dir()
    if is_folder or arguments.file.endswith(("/", os.sep)):
        target /= f"rampdoor-{time_zone.day_of(now())}.{'zip' if arguments.all else 'db'}"
    if reason := folder.why_not_replace(target):
        raise RampdoorError(f"cannot write {target}: {reason}")
    if arguments.all and not is_zip_name(target):
        # Under another name it could be mistaken for a store, and be restored as one.
        raise RampdoorError(f"--all writes a ZIP file, so call it {target.with_suffix('.zip')}")
    others = files_beside_store(folder, warn) if is_zip_name(target) else []
    with writing_named(target):
        if target.exists():
            confirm(arguments, f"Replace {target}?")
        with showing_progress() as progress:
            back_up(folder.store, target, others, progress)
    log_change(f"backup {target}")
    say(f"Backed up to {target}")
    if is_zip_name(target):
        say(f"It holds {', '.join(path.name for path in (folder.store.path, *others))}")


COMMANDS = [
    Command(
        "backup",
        "copy the store, even while callers play",
        backup,
        [
            option("file"),
            option(
                "--all", action="store_true", help="write a ZIP file with the settings and art too"
            ),
            YES,
        ],
    )
]
