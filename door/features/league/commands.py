"""`rampdoor league`: its actions, and what they print."""

import json
import sys
import time
from argparse import SUPPRESS, ArgumentParser, Namespace
from contextlib import suppress

from door.board import time_zone
from door.board.errors import RampdoorError
from door.board.log import log
from door.board.urls import checked_url
from door.console.command import JSON, TABLES, YES, Command
from door.console.folder import carry_out, make_store, now, open_store, publish_quietly
from door.console.output import say, show_table, warn
from door.features.league import admin, changes, lease
from door.features.league.admin import BoardStatus, Status
from door.features.league.client import SyncFailed
from door.features.league.daily import DealState
from door.features.league.envelope import checked_tag, read_invitation
from door.features.league.json_shapes import to_json
from door.features.league.sync import sync
from door.features.league.view import how_long
from door.store.calendar import month_name
from door.store.data_folder import DataFolder, find_data_folder
from games.catalogue import GAMES
from games.words import counted, listed


def invite(arguments: Namespace) -> None:
    tag, url = checked_tag(arguments.tag), _url(arguments)
    hub_tag = checked_tag(arguments.hub_tag) if arguments.hub_tag else ""
    folder = make_store(arguments)
    change = changes.invite(tag, url, hub_tag=hub_tag, new_secret=arguments.new_secret)
    carry_out(arguments, folder, change, prints_data=True)
    warn(f"send that word privately to the sysop of {tag}, for: rampdoor league join WORD")


def _url(arguments: Namespace) -> str:
    if arguments.url is not None:
        return checked_url("--url", arguments.url)
    if url := DataFolder(find_data_folder(arguments.data)).settings.web_url:
        return url
    raise RampdoorError("give --url, the address at which that board reaches this one's web port")


def expel(arguments: Namespace) -> None:
    tag, folder = checked_tag(arguments.tag), open_store(arguments)
    carry_out(arguments, folder, changes.expel(admin.choose_board(folder.store, tag)))


def strike(arguments: Namespace) -> None:
    folder = open_store(arguments)
    target = admin.choose_target(folder.store, arguments.target)
    carry_out(arguments, folder, changes.strike(target, undo=arguments.undo))


def join(arguments: Namespace) -> None:
    words = arguments.invitation
    invitation = read_invitation(sys.stdin.read(4096) if words == ["-"] else "".join(words))
    folder = make_store(arguments)
    carry_out(arguments, folder, changes.join(invitation))
    _raise_any_problem(folder)


def sync_now(arguments: Namespace) -> None:
    folder = open_store(arguments)
    try:
        carry_out(arguments, folder, changes.sync())
    except SyncFailed:
        publish_quietly(folder)
        raise
    _raise_any_problem(folder)


def _raise_any_problem(folder: DataFolder) -> None:
    if problem := admin.require_league(folder.store).problem:
        raise RampdoorError(problem)


def sync_in_background(arguments: Namespace) -> None:
    """The node that started this holds the lease."""
    folder = open_store(arguments)
    try:
        with suppress(SyncFailed):  # It has been noted for `rampdoor league status`.
            sync(folder.store, time.time)
    except RampdoorError as error:
        log.error("league: the sync is waiting, because %s", error)
    except Exception:
        log.exception("league: the sync crashed")
    publish_quietly(folder)


def leave(arguments: Namespace) -> None:
    folder = open_store(arguments)
    carry_out(arguments, folder, changes.leave(admin.require_league(folder.store)))


def scores(arguments: Namespace) -> None:
    folder = open_store(arguments)
    report = admin.latest_report(folder.store, now())
    publish_quietly(folder)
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


def status(arguments: Namespace) -> None:
    with open_store(arguments).store.transaction(write=False) as db:
        found = admin.read_status(db, now())
    if arguments.json:
        print(json.dumps(_status_as_json(found) if found else {"role": None}))
    elif found:
        _show_status(found)
    else:
        say("This board is in no league.")


def _status_as_json(status: Status) -> dict[str, object]:
    member = status.member
    return {
        "role": "hub" if member.is_hub else "member",
        "tag": member.tag,
        "url": member.url or None,
        "day": status.day,
        "deals": {game: _whose(state) for game, state in status.deals.items()},
        "last_heard": None if member.is_hub else _iso_time(member.last_heard),
        "problem": status.problem or None,
        "waiting": status.waiting,
        "refused": [each._asdict() for each in status.refused],
        "boards": [*map(_board_as_json, status.boards)],
    }


def _board_as_json(board: BoardStatus) -> dict[str, object]:
    refused = [each._asdict() for each in board.refused]
    return board._asdict() | {"last_heard": _iso_time(board.last_heard), "refused": refused}


def _whose(state: DealState) -> str:
    return "league" if state is DealState.LEAGUES else "local"


def _iso_time(moment: float) -> str | None:
    return time_zone.local(moment).isoformat("T", "seconds") if moment else None


def _when(moment: float) -> str:
    if not moment:
        return "never"
    return f"{time_zone.local(moment):%Y-%m-%d %H:%M}, {how_long(now() - moment)} ago"


def _show_status(status: Status) -> None:
    member = status.member
    if member.is_hub:
        say(f"This board is the hub, as {member.tag}.")
    else:
        say(f"This board is {member.tag} in the league at {member.url}")
        say(f"Last heard from the hub: {_when(member.last_heard)}.")
    if status.problem:
        say(f"PROBLEM: {status.problem}")
    deals = (f"{GAMES[game].title} {_whose(state)}" for game, state in status.deals.items())
    say(f"Deals for {status.day}: {', '.join(deals)}.")
    say(f"Waiting to be sent: {counted(status.waiting, 'game')}.")
    if status.boards:
        print()
        headings = ("Board", "State", "Last heard", "Games", "Waiting")
        show_table("Members", headings, status.boards, _board_row)
    if any(board.state == "silent" for board in status.boards):
        say("A silent board has had no callers for a day, or cannot reach this hub.")
    refusals = {member.tag: status.refused} | {b.tag: b.refused for b in status.boards}
    for tag, refused in refusals.items():
        for each in refused:
            say(f"Refused [{tag}]{each.player}'s {each.game} daily of {each.day}: {each.reason}.")


def _board_row(board: BoardStatus) -> tuple[object, ...]:
    return board.tag, board.state, _when(board.last_heard), board.games, board.waiting


_ACTIONS = {
    "invite": invite,
    "expel": expel,
    "strike": strike,
    "join": join,
    "sync": sync_now,
    "leave": leave,
    "status": status,
    "scores": scores,
}


def league(arguments: Namespace) -> None:
    _ACTIONS[arguments.action](arguments)


def _add_actions(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION", dest="action")

    def add(name: str, about: str, *, asks: bool = False, json: bool = False) -> ArgumentParser:
        action = actions.add_parser(name, help=about, description=f"{about.capitalize()}.")
        # With a default of its own, this would undo a --data that came before the action.
        action.add_argument("--data", metavar="DIR", default=SUPPRESS, help="the data folder")
        if asks:
            YES(action)
        if json:
            JSON(action)
        return action

    invite = add("invite", "make this board a hub, and print another board's invitation", asks=True)
    invite.add_argument("tag", help="1 to 8 letters or digits, shown before that board's players")
    invite.add_argument("--url", help="where it reaches this web port (default: web_url)")
    invite.add_argument("--hub-tag", metavar="TAG", help="this board's own tag (default: HUB)")
    invite.add_argument("--new-secret", action="store_true", help="cancel its old invitation")
    join = add("join", "join a league, and make the first sync")
    join.add_argument("invitation", nargs="+", help="from the hub's sysop; - reads standard input")
    add("sync", "send finished dailies, and fetch the deals and tables")
    add("status", "show when each board was last heard, and what waits or was refused", json=True)
    add("scores", "show the league's tables", json=True)
    add("leave", "leave the league or, on its hub, close it", asks=True)
    add("expel", "on the hub, remove a board and its scores", asks=True).add_argument("tag")
    strike = add("strike", "on the hub, take a player or a score out of the tables", asks=True)
    strike.add_argument("target", help="'[TAG]name', or an ID from `rampdoor league scores`")
    strike.add_argument("--undo", action="store_true", help="put it back")


COMMANDS = [
    Command("league", "play the daily against other boards", league, [_add_actions], group=TABLES),
    Command(lease.COMMAND, "", sync_in_background),
]
