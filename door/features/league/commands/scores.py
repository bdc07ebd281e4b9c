"""`rampdoor league scores`."""

from argparse import Namespace

from door.board.errors import RampdoorError
from door.console.output import say, show_table
from door.features.champions.months import month_name
from door.features.league import membership
from door.features.league.commands.access import open_league, refresh_hub
from door.features.league.json_shapes import to_json
from games.catalogue import GAMES
from games.words import listed


def scores(arguments: Namespace) -> None:
    folder, member = open_league(arguments)
    if member.is_hub:
        refresh_hub(folder)
    with folder.store.transaction(write=False) as db:
        report = membership.read_report(db)
    if report is None:
        raise RampdoorError("this board has no tables from the hub; see rampdoor league status")
    if arguments.json:
        print(to_json(report))
        return
    for table in report.tables:
        title = f"{GAMES[table.game].title if table.game in GAMES else table.game} - {table.day}"
        if table.places:
            headings = ("Rank", "Player", "Score", "ID")
            show_table(title, headings, table.places, lambda p: (p.rank, p.name, p.score, p.id))
        else:
            say(f"{title}: nobody")
    for kind, rows in (("Player", report.players), ("Board", report.boards)):
        if rows:
            title = f"{kind}s - {month_name(report.day[:7])}"
            show_table(title, ("Rank", kind, "Points", "Dailies", "Wins"), rows, tuple)
    for month, players, boards in report.champions:
        names = listed([row.name for row in players + boards])
        say(f"Champions of {month_name(month)}: {names}")
