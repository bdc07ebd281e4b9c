"""What a member's sysop can do: `join`, `sync` and `leave`."""

import sys
import time
from argparse import Namespace
from contextlib import suppress

from door.board.errors import RampdoorError
from door.board.log import log
from door.console.folder import (
    change,
    log_change,
    make_store,
    now,
    open_store,
    publish_quietly,
    today,
)
from door.console.output import confirm, say, warn
from door.features.league import lease, membership, outbox, updates
from door.features.league.client import SyncFailed
from door.features.league.commands.access import open_league, refresh_hub
from door.features.league.daily import DealState, deal_state
from door.features.league.envelope import Invitation, read_invitation
from door.features.league.hub import boards
from door.features.league.listings import remove_league_bulletins
from door.features.league.packets import Request
from door.features.league.sync import exchange, note_problem, sync
from door.store import calendar
from door.store.calendar import Calendar
from door.store.data_folder import DataFolder
from door.store.database import Database
from games.catalogue import GAMES
from games.words import counted

_POLL_SECONDS = 0.1


def join(arguments: Namespace) -> None:
    words = arguments.invitation
    invitation = read_invitation(sys.stdin.read(4096) if words == ["-"] else "".join(words))
    folder = make_store(arguments)
    with folder.store.transaction(write=False) as db:
        member, invited = membership.read(db), boards.find(db, invitation.tag)
    if invited and invited.secret == invitation.secret:
        _take_own_invitation(folder, invitation)
        return
    if member and (member.is_hub or member.tag != invitation.tag):
        role = "the hub of a league" if member.is_hub else f"in a league as {member.tag}"
        raise RampdoorError(f"this board is {role}; run rampdoor league leave first")
    try:
        answer, serial, heard = exchange(invitation, 0, Request([], 0, []), now)
    except SyncFailed as error:
        raise RampdoorError(f"{error}. Nothing was changed") from None

    def write(db: Database) -> None:
        membership.begin(db, invitation.tag, invitation.url, invitation.secret)
        db.execute(
            "UPDATE league SET serial = ?, last_tried = ?, last_heard = ?", (serial, heard, heard)
        )
        calendar.switch(db, Calendar(answer.report.day, heard + answer.seconds_left), heard)
        note_problem(db, updates.apply_answer(db, answer, heard))

    change(folder, write)
    log_change(f"league join: {invitation.tag} at {invitation.url}")
    say(f"Joined the league at {invitation.url}. Players here appear as [{invitation.tag}]name.")
    _say_what_is_dealt(folder)


def _take_own_invitation(folder: DataFolder, invitation: Invitation) -> None:
    """A hub's sysop may well expect to join their own league as the other boards do."""
    with folder.store.transaction(write=True) as db:
        boards.rename_hub(db, invitation.tag)
    log_change(f"league join: the hub's own tag is now {invitation.tag}")
    refresh_hub(folder)
    say(f"This board is the hub. Its own players now appear as [{invitation.tag}]name.")


def _say_what_is_dealt(folder: DataFolder) -> None:
    with folder.store.transaction(write=False) as db:
        member, day = membership.read(db), today(db)
        states = {spec.title: deal_state(db, game, day) for game, spec in GAMES.items()}
    for title, state in states.items():
        if state is DealState.BEGUN_HERE:
            say(f"{title}: somebody has begun today's local deal, so it stays until the day ends.")
        elif state is DealState.MISSING:
            say(f"{title}: the league has no deal for this board today, so the daily is local.")
    if member and member.problem:
        raise RampdoorError(member.problem)


def sync_now(arguments: Namespace) -> None:
    folder, _ = open_league(arguments)
    with folder.store.transaction(write=False) as db:
        refused_before = outbox.refusals(db)
    try:
        judged = _sync_in_turn(folder)
    finally:
        publish_quietly(folder)
    with folder.store.transaction(write=False) as db:
        refused = [each for each in outbox.refusals(db) if each not in refused_before]
    say(f"Synced. Sent {counted(judged, 'game')}.")
    for each in refused:
        warn(f"{each.player}'s {each.game} daily of {each.day} was refused: {each.reason}")
    _say_what_is_dealt(folder)


def _sync_in_turn(folder: DataFolder) -> int:
    give_up_at = time.monotonic() + 4 * lease.LEASE_SECONDS
    while time.monotonic() < give_up_at:
        with folder.store.transaction(write=True) as db:
            if is_free := not lease.is_syncing(db, now()):
                lease.take(db, now())
        if is_free:
            return sync(folder.store, now)
        time.sleep(_POLL_SECONDS)
    raise RampdoorError("another node is still syncing; try again in a minute")


def leave(arguments: Namespace) -> None:
    folder, member = open_league(arguments)
    if member.is_hub:
        confirm(arguments, "Close the league for every board, and delete its tables?")
        change(folder, lambda db: boards.close_league(db, now()))
    else:
        confirm(arguments, f"Leave the league at {member.url}? This board keeps its own scores.")
        if _count_waiting(folder):
            with suppress(SyncFailed):
                _sync_in_turn(folder)
        if unsent := _count_waiting(folder):
            warn(f"{counted(unsent, 'game')} could not be sent, and will count only on this board")
        change(folder, lambda db: membership.end(db, now()))
    log_change("league leave")
    say("Closed the league." if member.is_hub else "Left the league.")
    say("A daily that somebody has begun stays until its day ends.")
    remove_league_bulletins(folder)


def _count_waiting(folder: DataFolder) -> int:
    with folder.store.transaction(write=False) as db:
        return outbox.count_waiting(db)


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
