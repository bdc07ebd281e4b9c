"""`rampdoor season`."""

from argparse import Namespace

from door.board import time_zone
from door.board.errors import RampdoorError
from door.console.command import TABLES, YES, Command, number, option
from door.console.folder import carry_out, make_store, open_store
from door.console.output import say, show_table
from door.features.champions import changes, plans
from door.store import seasons
from door.store.data_folder import DataFolder
from door.store.seasons import Season


def season(arguments: Namespace) -> None:
    day = None if arguments.on is None else plans.checked_day(arguments.on)
    has_name = arguments.name is not None
    if arguments.end and has_name:
        raise RampdoorError("give a name to open a season, or --end to close one, but not both")
    if arguments.cancel and (arguments.end or day or has_name):
        raise RampdoorError("--cancel takes only the ID of a plan")
    if not (has_name or arguments.end or arguments.cancel):
        if day:
            raise RampdoorError("--on needs the name of a season to open, or --end")
        return _show_seasons(open_store(arguments))
    name = plans.checked_name(arguments.name) if has_name else None
    folder = make_store(arguments) if name else open_store(arguments)
    with folder.store.transaction(write=False) as db:
        if arguments.cancel:
            change = changes.cancel(plans.find_plan(db, arguments.cancel))
        elif day:
            change = changes.plan(day, name)
        else:
            change = changes.open_now(db, name) if name else changes.close_now(db)
    carry_out(arguments, folder, change)


def _show_seasons(folder: DataFolder) -> None:
    with folder.store.transaction(write=False) as db:
        found, planned = seasons.every_season(db), seasons.plans(db)
    if found:
        show_table("Seasons", ("Name", "Opened", "Closed"), found, _row)
    else:
        say("There has been no season. `rampdoor season NAME` opens one.")
    if planned:
        show_table("Plans", ("ID", "Plan"), planned, lambda p: (str(p.id), plans.describe(p)))


def _row(each: Season) -> tuple[str, ...]:
    return each.name, str(time_zone.day_of(each.opened)), str(each.last_day or "running")


COMMANDS = [
    Command(
        "season",
        "open or close a season, now or on a date",
        season,
        [
            option("name", nargs="?", help="the season to open (default: list seasons and plans)"),
            option("--end", action="store_true", help="close the season and open no other"),
            option("--on", metavar="YYYY-MM-DD", help="its first day or, with --end, its last"),
            option("--cancel", metavar="ID", type=number(1, 10**17), help="call off a plan"),
            YES,
        ],
        group=TABLES,
    )
]
