"""`rampdoor season`."""

from argparse import Namespace
from collections.abc import Callable

from door.board.errors import RampdoorError
from door.console.command import YES, Command, number, option
from door.console.folder import change, make_store, now, open_store, publish_change
from door.console.output import confirm, say, show_other_spellings, show_table
from door.console.sysop import log_change
from door.features.champions import sysop
from door.features.champions.months import day_of
from door.features.tables import queries as tables
from door.store import seasons
from door.store.data_folder import DataFolder
from door.store.database import Database
from door.store.seasons import Plan, Season
from games.words import counted, listed


def season(arguments: Namespace) -> None:
    day = None if arguments.on is None else sysop.checked_day(arguments.on)
    if arguments.end and arguments.name is not None:
        raise RampdoorError("give a name to open a season, or --end to close one, but not both")
    if arguments.cancel:
        if arguments.end or day or arguments.name is not None:
            raise RampdoorError("--cancel takes only the ID of a plan")
        _cancel(arguments, open_store(arguments))
    elif arguments.name is not None:
        name = sysop.checked_name(arguments.name)
        if day:
            _plan(make_store(arguments), lambda db: sysop.plan_opening(db, name, day, now()))
        else:
            _replace_running(arguments, make_store(arguments), name)
        show_other_spellings(name)
    elif arguments.end and day:
        _plan(open_store(arguments), lambda db: sysop.plan_closing(db, day, now()))
    elif arguments.end:
        _replace_running(arguments, open_store(arguments), None)
    elif day:
        raise RampdoorError("--on needs the name of a season to open, or --end")
    else:
        _show_seasons(open_store(arguments))


def _replace_running(arguments: Namespace, folder: DataFolder, name: str | None) -> None:
    with folder.store.transaction(write=False) as db:
        running = seasons.running(db)
    if running:
        and_open = f' and open "{name}"' if name else ""
        confirm(arguments, f'Close the season "{running.name}"{and_open}? No score is deleted.')
    if name:
        change(folder, lambda db: sysop.open_now(db, name, running, now()))
    elif running:
        change(folder, lambda db: sysop.close_now(db, running, now()))
    else:
        raise RampdoorError("no season is running")
    log_change(f"season {name or '--end'}")
    if running:
        say(f'Closed the season "{running.name}".')
        _show_winners(folder, running)
    if name:
        say(f'Opened the season "{name}". Games that begin from now on count in it.')


def _plan(folder: DataFolder, write: Callable[[Database], Plan]) -> None:
    with folder.store.transaction(write=True) as db:
        plan = write(db)
    publish_change(folder)
    log_change(f"season: planned that {sysop.describe(plan)}")
    say(f"{sysop.describe(plan)}. `rampdoor season --cancel {plan.id}` calls that off.")


def _cancel(arguments: Namespace, folder: DataFolder) -> None:
    with folder.store.transaction(write=False) as db:
        plan = sysop.find_plan(db, arguments.cancel)
    confirm(arguments, f"{sysop.describe(plan)}. Cancel that?")
    with folder.store.transaction(write=True) as db:
        sysop.cancel(db, plan.id)
    log_change(f"season: cancelled that {sysop.describe(plan)}")
    say(f"Cancelled plan {plan.id}.")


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
        found, plans = seasons.every_season(db), seasons.plans(db)
    if found:
        show_table("Seasons", ("Name", "Opened", "Closed"), found, _row)
    else:
        say("There has been no season. `rampdoor season NAME` opens one.")
    if plans:
        show_table("Plans", ("ID", "Plan"), plans, lambda p: (str(p.id), sysop.describe(p)))


def _row(each: Season) -> tuple[str, ...]:
    return each.name, day_of(each.opened), str(each.last_day or "running")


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
    )
]
