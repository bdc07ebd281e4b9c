"""`rampdoor season`."""

import time
from argparse import Namespace

from ansi_art.glyphs import safe_text
from door.board.errors import RampdoorError
from door.board.names import printable
from door.console.command import YES, Command, option
from door.console.folder import change, log_change, make_store, open_store
from door.console.output import confirm, say, show_other_spellings, show_table
from door.features.champions.months import day_of
from door.features.tables import queries as tables
from door.store import seasons
from door.store.data_folder import DataFolder
from door.store.database import Database
from door.store.seasons import MAX_NAME, Season
from games.words import counted, listed


def season(arguments: Namespace) -> None:
    if arguments.end and arguments.name is not None:
        raise RampdoorError("give a name to open a season, or --end to close one, but not both")
    if arguments.end:
        _replace_running(arguments, open_store(arguments), None)
    elif arguments.name is None:
        _show_seasons(open_store(arguments))
    else:
        name = _checked_name(arguments.name)
        _replace_running(arguments, make_store(arguments), name)
        show_other_spellings(name)


def _checked_name(typed: str) -> str:
    name = " ".join(printable(typed).split())
    if not any(map(str.isalnum, name)):
        raise RampdoorError("a season's name needs a letter or digit")
    if max(len(name), len(safe_text(name))) > MAX_NAME:
        raise RampdoorError(f"a season's name can have up to {MAX_NAME} characters")
    return name


def _replace_running(arguments: Namespace, folder: DataFolder, name: str | None) -> None:
    with folder.store.transaction(write=False) as db:
        running = seasons.running(db)
    if running:
        and_open = f' and open "{name}"' if name else ""
        confirm(arguments, f'Close the season "{running.name}"{and_open}? No score is deleted.')
    elif name is None:
        raise RampdoorError("no season is running")

    def write(db: Database) -> None:
        # The store was not locked while the sysop was asked.
        if seasons.running(db) != running:
            raise RampdoorError("somebody else has just changed the season; nothing was changed")
        if name:
            seasons.open_new(db, name, time.time())
        else:
            seasons.close_running(db, time.time())

    change(folder, write)
    log_change(f"season {name or '--end'}")
    if running:
        say(f'Closed the season "{running.name}".')
        _show_winners(folder, running)
    if name:
        say(f'Opened the season "{name}". Games that begin from now on count in it.')


def _show_winners(folder: DataFolder, closed: Season) -> None:
    with folder.store.transaction(write=False) as db:
        winners = tables.winners(db, tables.of_season(closed))
    for spec, _, scores in winners:
        if scores:
            names = listed([score.name for score in scores])
            say(f"  {spec.title}: won by {names}, with {counted(scores[0].score, 'point')}")
        else:
            say(f"  {spec.title}: no winner")


def _show_seasons(folder: DataFolder) -> None:
    with folder.store.transaction(write=False) as db:
        found = seasons.every_season(db)
    if found:
        show_table("Seasons", ("Name", "Opened", "Closed"), found, _row)
    else:
        say("There has been no season. `rampdoor season NAME` opens one.")


def _row(each: Season) -> tuple[str, ...]:
    return each.name, day_of(each.opened), "running" if each.closed is None else day_of(each.closed)


COMMANDS = [
    Command(
        "season",
        "close the running season and open another",
        season,
        [
            option("name", nargs="?", help="the season to open (default: list the seasons)"),
            option("--end", action="store_true", help="close the season and open no other"),
            YES,
        ],
    )
]
