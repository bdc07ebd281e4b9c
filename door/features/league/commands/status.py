"""`rampdoor league status`."""

import json
from argparse import Namespace
from datetime import datetime
from typing import Any

from door.board import time_zone
from door.console.folder import now, open_store, today
from door.console.output import say, show_table
from door.features.league import lease, membership, outbox
from door.features.league.daily import DealState, deal_state
from door.features.league.hub import boards
from door.features.league.hub.boards import Board
from door.features.league.outbox import Refused
from door.store.database import Database
from games.catalogue import GAMES
from games.words import counted

_SILENT_SECONDS = 26 * 3600
_CUT_SHORT = "the last sync did not finish; see the log, or run rampdoor league sync"


def status(arguments: Namespace) -> None:
    with open_store(arguments).store.transaction(write=False) as db:
        facts = _read(db)
    if arguments.json:
        print(json.dumps(facts))
    elif facts["role"] is None:
        say("This board is in no league.")
    else:
        _show(facts)


def _read(db: Database) -> dict[str, Any]:
    if (member := membership.read(db)) is None:
        return {"role": None}
    day = today(db)
    is_leagues = {game: deal_state(db, game, day) is DealState.LEAGUES for game in GAMES}
    return {
        "role": "hub" if member.is_hub else "member",
        "tag": member.tag,
        "url": member.url or None,
        "day": day,
        "deals": {game: "league" if is_leagues[game] else "local" for game in GAMES},
        "last_heard": None if member.is_hub else _time(member.last_heard),
        "problem": member.problem or (_CUT_SHORT if lease.was_cut_short(member, now()) else None),
        "waiting": outbox.count_waiting(db),
        "refused": [each._asdict() for each in outbox.refusals(db)],
        "boards": [_board(db, board) for board in boards.every_board(db) if board.secret],
    }


def _board(db: Database, board: Board) -> dict[str, Any]:
    if board.expelled:
        state = "expelled"
    elif not board.last_heard:
        state = "never heard"
    else:
        state = "silent" if now() - board.last_heard > _SILENT_SECONDS else "ok"
    (games,) = db.execute(
        """SELECT count(*) FROM league_players p CROSS JOIN league_games g ON g.player = p.id
           WHERE board = ?""",
        (board.id,),
    ).fetchone()
    refused = db.execute(
        "SELECT name, day, game, reason FROM league_refusals WHERE board = ? ORDER BY id DESC",
        (board.id,),
    )
    return {
        "tag": board.tag,
        "state": state,
        "last_heard": _time(board.last_heard),
        "games": games,
        "waiting": board.waiting,
        "refused": [Refused(*row)._asdict() for row in refused],
    }


def _time(moment: float) -> str | None:
    return time_zone.local(moment).isoformat("T", "seconds") if moment else None


def _when(time: str | None) -> str:
    if time is None:
        return "never"
    moment = datetime.fromisoformat(time)
    minutes = max(0, int(now() - moment.timestamp()) // 60)
    count, unit = (minutes, "minute") if minutes < 120 else (minutes // 60, "hour")
    if minutes >= 2880:
        count, unit = minutes // 1440, "day"
    return f"{moment:%Y-%m-%d %H:%M}, {counted(count, unit)} ago"


def _show(facts: dict[str, Any]) -> None:
    if facts["role"] == "hub":
        say(f"This board is the hub, as {facts['tag']}.")
    else:
        say(f"This board is {facts['tag']} in the league at {facts['url']}")
        say(f"Last heard from the hub: {_when(facts['last_heard'])}.")
    if facts["problem"]:
        say(f"PROBLEM: {facts['problem']}")
    deals = ", ".join(f"{GAMES[game].title} {whose}" for game, whose in facts["deals"].items())
    say(f"Deals for {facts['day']}: {deals}.")
    say(f"Waiting to be sent: {counted(facts['waiting'], 'game')}.")
    if facts["boards"]:
        print()
        headings = ("Board", "State", "Last heard", "Games", "Waiting")
        show_table("Members", headings, facts["boards"], _board_row)
    if any(board["state"] == "silent" for board in facts["boards"]):
        say("A silent board has had no callers for a day, or cannot reach this hub.")
    for board in (facts, *facts["boards"]):
        for each in board["refused"]:
            game = f"[{board['tag']}]{each['player']}'s {each['game']} daily of {each['day']}"
            say(f"Refused {game}: {each['reason']}.")


def _board_row(board: dict[str, Any]) -> tuple[object, ...]:
    heard = _when(board["last_heard"])
    return board["tag"], board["state"], heard, board["games"], board["waiting"]
