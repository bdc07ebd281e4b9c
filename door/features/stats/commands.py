"""`rampdoor stats`."""

from argparse import Namespace
from contextlib import closing

from door.console.command import CALLS, JSON, Command
from door.console.folder import open_store
from door.console.output import say, show_json_array, show_table
from door.features.stats.queries import Day, every_day


def stats(arguments: Namespace) -> None:
    with closing(every_day(open_store(arguments).store)) as days:
        if arguments.json:
            show_json_array(day._asdict() for day in days)
        elif (first := next(iter(days), None)) is None:
            say("Nobody has called yet.")
        else:
            show_table("Use by day", ("Date", "Calls", "Players", "Games", "Minutes"), days, _row)
            if first.calls is None:
                say("A - marks a day from before calls were counted.")


def _row(day: Day) -> list[object]:
    # The dashes are padded, because a column that holds any text is not set to the right.
    calls, minutes = ("-" if figure is None else figure for figure in (day.calls, day.minutes))
    return [day.date, f"{calls:>5}", day.players, day.games, f"{minutes:>7}"]


COMMANDS = [
    Command("stats", "show calls, players, games and minutes by day", stats, [JSON], group=CALLS)
]
