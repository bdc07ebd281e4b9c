"""`rampdoor backup`, `restore` and `clear-scores`."""

import os
from argparse import Namespace
from pathlib import Path

from door.board import time_zone
from door.board.errors import RampdoorError
from door.board.owner import writing_named
from door.console.command import TABLES, UPKEEP, YES, Command, option
from door.console.folder import now, open_store, publish_change
from door.console.output import confirm, say, showing_progress, warn
from door.console.sysop import log_change
from door.features.backups.backup import back_up, files_beside_store, is_backup_of, is_zip_name
from door.features.backups.carrying import cautions
from door.features.backups.clearing import clear_scores, count_scores
from door.features.backups.restore import put_back, unpacked
from door.store.data_folder import SETTINGS_NAME, STORE_NAME, find_data_folder
from games.words import counted


def backup(arguments: Namespace) -> None:
    folder, target = open_store(arguments, may_be_damaged=True), Path(arguments.file)
    if not folder.store.path.exists():
        raise RampdoorError("there is nothing to back up")
    with writing_named(target):
        is_folder = target.is_dir()
    if is_folder or arguments.file.endswith(("/", os.sep)):
        target /= f"rampdoor-{time_zone.day_of(now())}.{'zip' if arguments.all else 'db'}"
    if reason := folder.why_not_replace(target):
        raise RampdoorError(f"cannot write {target}: {reason}")
    if arguments.all and not is_zip_name(target):
        raise RampdoorError(f"--all writes a ZIP file, so call it {target.with_suffix('.zip')}")
    others = files_beside_store(folder, warn) if is_zip_name(target) else []
    with writing_named(target):
        if target.exists() and not arguments.yes and not is_backup_of(folder.store, target):
            confirm(arguments, f"{target} is not a backup of this store. Replace it?")
        with showing_progress() as progress:
            back_up(folder.store, target, others, progress)
    log_change(f"backup {target}")
    say(f"Backed up to {target}")
    if is_zip_name(target):
        say(f"It holds {', '.join(path.name for path in (folder.store.path, *others))}")


def restore(arguments: Namespace) -> None:
    from door.features.backups.settings import carry_settings  # Its tomlkit would slow `backup`.

    # The folder is opened only afterwards, since its settings may be what needs restoring.
    data, path = find_data_folder(arguments.data), Path(arguments.file)
    with unpacked(path, data) as found:
        latest = f", the last on {found.last_game}" if found.last_game else ""
        players, games = counted(found.players, "player"), counted(found.games, "game")
        say(f"{path} has {players} and {games}{latest}.")
        for caution in cautions(data / STORE_NAME, found.store):
            say(caution)
        if not data.exists():
            say(f"The folder {data} is new. It must belong to the user that runs the BBS.")
        if changed := carry_settings(
            data / SETTINGS_NAME, found.store.path.with_name(SETTINGS_NAME)
        ):
            say(f"These settings go back to what it holds: {', '.join(changed)}.")
        names = ", ".join([STORE_NAME, *(file.name for file in found.files)])
        confirm(arguments, f"Put its {names} into {data}? Whatever they replace is kept.")
        kept, carried = put_back(found, data, now())
    say(f"Restored {path}")
    if kept:
        say(f"What it replaced is in {kept}")
    if carried:
        say(f"Carried over from the store that it replaced: {', '.join(carried)}.")
    if found.had_grants:
        say("Nobody has the desk after a restore. `rampdoor grant` gives it again.")
    try:
        folder = open_store(arguments, may_be_damaged=True)
    except RampdoorError as error:
        raise RampdoorError(f"the backup is restored, but {error}") from None
    log_change(f"restore {path}" + (f", keeping {kept}" if kept else ""))
    publish_change(folder)


def clear(arguments: Namespace) -> None:
    folder = open_store(arguments)
    with folder.store.transaction(write=False) as db:
        games = count_scores(db)
    if not games:
        raise RampdoorError("there are no scores to clear")
    confirm(arguments, f"Delete {counted(games, 'game')} and the hall of fame? The players stay.")
    kept = clear_scores(folder, now())
    log_change(f"clear-scores, keeping {kept}")
    publish_change(folder)
    say(f"The tables are empty. To undo that, give rampdoor restore this file: {kept}")


COMMANDS = [
    Command("clear-scores", "start the tables afresh, and keep the players", clear, [YES], TABLES),
    Command(
        "backup",
        "copy the store, even while callers play",
        backup,
        [
            option("file", help="a file or a folder; a name that ends in .zip implies --all"),
            option(
                "--all", action="store_true", help="write a ZIP file with the settings and art too"
            ),
            YES,
        ],
        group=UPKEEP,
    ),
    Command(
        "restore",
        "put a backup back, even while callers play",
        restore,
        [option("file", help="what rampdoor backup wrote, plain or ZIP"), YES],
        group=UPKEEP,
    ),
]
