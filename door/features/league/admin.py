"""Running a league: inviting, joining, leaving, expelling and reading its status.

Each fault is a RampdoorError. The questions, the words and the logging are in changes.py.
"""

import time
from contextlib import suppress
from typing import NamedTuple

from door.board import time_zone
from door.board.errors import RampdoorError
from door.features.league import lease, membership, outbox
from door.features.league.client import SyncFailed
from door.features.league.daily import DealState, deal_state
from door.features.league.envelope import Invitation
from door.features.league.hub import boards
from door.features.league.hub.boards import Board, Target
from door.features.league.hub.report import refresh_report
from door.features.league.membership import Membership
from door.features.league.outbox import Refused
from door.features.league.packets import Report, Request
from door.features.league.sync import Clock, apply_answer, exchange, note_problem, sync
from door.store import calendar
from door.store.calendar import Calendar
from door.store.data_folder import DataFolder
from door.store.database import Database, Store
from games.catalogue import GAMES

_POLL_SECONDS = 0.1
_SILENT_SECONDS = 26 * 3600
_CUT_SHORT = "the last sync did not finish; see the log, or run rampdoor league sync"


def require_league(store: Store) -> Membership:
    with store.transaction(write=False) as db:
        member = membership.read(db)
    if member is None:
        raise RampdoorError("this board is in no league; see rampdoor league join, or invite")
    return member


def _require_hub(store: Store) -> None:
    if not (member := require_league(store)).is_hub:
        raise RampdoorError(f"only the hub's sysop can do that; the hub is at {member.url}")


class Invited(NamedTuple):
    invitation: Invitation
    hub_tag: str
    is_new_hub: bool


def invite(
    folder: DataFolder,
    tag: str,
    url: str,
    now: float,
    *,
    hub_tag: str = "",
    new_secret: bool = False,
) -> Invited:
    """The tags and the address must have been checked."""
    with folder.store.transaction(write=True) as db:
        member = membership.read(db)
        if member is None:
            boards.become_hub(db, hub_tag or boards.DEFAULT_HUB_TAG)
        elif not member.is_hub:
            raise RampdoorError("this board is a member of a league; leave it to start another")
        elif hub_tag:
            boards.rename_hub(db, hub_tag)
        secret = boards.invite(db, tag, new_secret=new_secret)
        own_tag = boards.own_board(db).tag
    if folder.time_zone is None:
        time_zone.make_this_the_boards_zone(folder.path)
    refresh_report(folder.store, now)
    return Invited(Invitation(url, tag, secret), own_tag, is_new_hub=member is None)


def join(store: Store, invitation: Invitation, clock: Clock) -> Membership:
    """A hub that is given one of its own invitations takes its tag, as its sysop would expect."""
    with store.transaction(write=False) as db:
        member, invited = membership.read(db), boards.find(db, invitation.tag)
    if invited and invited.secret == invitation.secret:
        with store.transaction(write=True) as db:
            boards.rename_hub(db, invitation.tag)
        refresh_report(store, clock())
        return require_league(store)
    if member and (member.is_hub or member.tag != invitation.tag):
        role = "the hub of a league" if member.is_hub else f"in a league as {member.tag}"
        raise RampdoorError(f"this board is {role}; run rampdoor league leave first")
    request = Request([], 0, [])
    try:
        answer, serial, heard = exchange(invitation, 0, request, clock)
    except SyncFailed as error:
        raise RampdoorError(f"{error}. Nothing was changed") from None
    with store.transaction(write=True) as db:
        membership.begin(db, invitation.tag, invitation.url, invitation.secret)
        db.execute("UPDATE league SET serial = ?, last_heard = ?", (serial, heard))
        calendar.switch(db, Calendar(answer.report.day, heard + answer.seconds_left), heard)
        note_problem(db, apply_answer(db, request, answer, heard))
    with suppress(SyncFailed):  # It has been noted for the status.
        sync_in_turn(store, clock)
    return require_league(store)


def sync_in_turn(store: Store, clock: Clock) -> int:
    """Wait for any sync that a node has begun. Return how many games the hub has judged."""
    give_up_at = time.monotonic() + 4 * lease.LEASE_SECONDS
    while time.monotonic() < give_up_at:
        with store.transaction(write=True) as db:
            if is_free := not lease.is_syncing(db, clock()):
                lease.take(db, clock())
        if is_free:
            return sync(store, clock)
        time.sleep(_POLL_SECONDS)
    raise RampdoorError("another node is still syncing; try again in a minute")


def leave(store: Store, clock: Clock) -> int:
    """On the hub, this closes the league. Return how many games could not be sent."""
    if require_league(store).is_hub:
        with store.transaction(write=True) as db:
            boards.close_league(db, clock())
        return 0
    # Even with nothing waiting, since the hub may have lost what only this board can send again.
    with suppress(SyncFailed):
        sync_in_turn(store, clock)
    with store.transaction(write=True) as db:
        unsent = outbox.count_waiting(db)
        membership.end(db, clock())
    return unsent


def choose_board(store: Store, tag: str) -> Board:
    _require_hub(store)
    with store.transaction(write=False) as db:
        board = boards.find(db, tag)
    if board is None or board.expelled:
        raise RampdoorError(f"the league has no board {tag}; see rampdoor league status")
    if not board.secret:
        raise RampdoorError(f"{tag} is the hub itself; rampdoor league leave closes the league")
    return board


def expel(store: Store, board: Board, now: float) -> None:
    with store.transaction(write=True) as db:
        boards.expel(db, board)
    refresh_report(store, now)


def choose_target(store: Store, typed: str) -> Target:
    _require_hub(store)
    with store.transaction(write=False) as db:
        return boards.choose_target(db, typed)


def strike(store: Store, target: Target, now: float, *, undo: bool = False) -> None:
    with store.transaction(write=True) as db:
        boards.set_struck(db, target, not undo)
    refresh_report(store, now)


def latest_report(store: Store, now: float) -> Report:
    if require_league(store).is_hub:
        return refresh_report(store, now)
    with store.transaction(write=False) as db:
        report = membership.read_report(db)
    if report is None:
        raise RampdoorError("this board has no tables from the hub; see rampdoor league status")
    return report


class BoardStatus(NamedTuple):
    tag: str
    state: str
    last_heard: float  # 0 for never.
    games: int
    waiting: int
    refused: list[Refused]


class Status(NamedTuple):
    member: Membership
    day: str
    deals: dict[str, DealState]
    problem: str
    waiting: int
    refused: list[Refused]
    boards: list[BoardStatus]  # Only a hub has any.


def read_status(db: Database, now: float) -> Status | None:
    """None means that this board is in no league."""
    if (member := membership.read(db)) is None:
        return None
    day = calendar.day_at(db, now)
    return Status(
        member,
        day,
        {game: deal_state(db, game, day) for game in GAMES},
        member.problem or (_CUT_SHORT if lease.was_cut_short(member, now) else ""),
        outbox.count_waiting(db),
        outbox.refusals(db),
        [_board_status(db, board, now) for board in boards.every_board(db) if board.secret],
    )


def _board_status(db: Database, board: Board, now: float) -> BoardStatus:
    if board.expelled:
        state = "expelled"
    elif not board.last_heard:
        state = "never heard"
    else:
        state = "silent" if now - board.last_heard > _SILENT_SECONDS else "ok"
    (games,) = db.execute(
        """SELECT count(*) FROM league_players p CROSS JOIN league_games g ON g.player = p.id
           WHERE board = ?""",
        (board.id,),
    ).fetchone()
    rows = db.execute(
        "SELECT name, day, game, reason FROM league_refusals WHERE board = ? ORDER BY id DESC",
        (board.id,),
    )
    refused = [*map(Refused._make, rows)]
    return BoardStatus(board.tag, state, board.last_heard, games, board.waiting, refused)


def why_local(deals: dict[str, DealState]) -> list[str]:
    """A sentence for each of today's dailies that is not the league's."""
    reasons = {
        DealState.BEGUN_HERE: (
            "somebody has begun today's local deal, so it stays until the day ends"
        ),
        DealState.NOT_DEALT: "the league has no deal for this game, so the daily is local",
        DealState.MISSING: "the league has no deal for this board today, so the daily is local",
    }
    return [f"{GAMES[game].title}: {reasons[s]}." for game, s in deals.items() if s in reasons]
