"""One sync: send what is waiting, and take in the hub's answers. Its caller holds the lease."""

from collections.abc import Callable

from door.board.log import log
from door.features.league import lease, limits, membership, outbox, updates
from door.features.league.client import SyncFailed, call_hub
from door.features.league.envelope import Invitation
from door.features.league.hub.boards import own_board
from door.features.league.hub.judging import take_entries
from door.features.league.hub.report import refresh_report
from door.features.league.packets import Answer, Refusal, Request
from door.store.database import Database, Store, StoreError, mark_bulletins_stale

Clock = Callable[[], float]
_MAX_REQUESTS = 50


class Expelled(SyncFailed):
    pass


def sync(store: Store, clock: Clock) -> int:
    """Return how many games the hub has judged, or raise SyncFailed."""
    try:
        return _sync_until_nothing_waits(store, clock)
    except StoreError:
        raise  # Nothing can be noted. The lease runs out, and the status says that it did.
    except Exception as error:
        is_expected = isinstance(error, SyncFailed)
        with store.transaction(write=True) as db:
            if isinstance(error, Expelled):
                membership.forget_tables(db)
            note_problem(db, str(error) if is_expected else "the sync crashed; see the log")
            lease.release(db)
        raise


def _sync_until_nothing_waits(store: Store, clock: Clock) -> int:
    judged = 0
    for requests_left in reversed(range(_MAX_REQUESTS)):
        with store.transaction(write=True) as db:
            if (member := membership.read(db)) is None:
                break
            lease.take(db, clock())
            entries = outbox.next_entries(db)
            waiting = outbox.count_waiting(db) - len(entries)
            request = Request(entries, waiting, updates.records_held(db))
        if member.is_hub:
            verdicts, problem = _sync_hubs_own_games(store, request, clock), ""
        else:
            link = Invitation(member.url, member.tag, member.secret)
            verdicts, problem = _sync_with_hub(store, link, member.serial, request, clock)
        if entries and not verdicts:
            raise SyncFailed("the hub has given no verdict on the games that were sent")
        judged += verdicts
        # The lease is given up only while nothing waits, or a game that has just ended could be
        # left behind.
        with store.transaction(write=True) as db:
            note_problem(db, problem)
            if not (outbox.count_waiting(db) and requests_left):
                lease.release(db)
                break
    return judged


def _sync_hubs_own_games(store: Store, request: Request, clock: Clock) -> int:
    with store.transaction(write=False) as db:
        board = own_board(db)
    verdicts = take_entries(store, board, request, clock())
    with store.transaction(write=True) as db:
        outbox.settle(db, verdicts)
    refresh_report(store, clock())
    return len(verdicts)


def _sync_with_hub(
    store: Store, link: Invitation, last_serial: int, request: Request, clock: Clock
) -> tuple[int, str]:
    answer, serial, heard = exchange(link, last_serial, request, clock)
    with store.transaction(write=True) as db:
        # While the hub was answering, the sysop may have left the league or joined another. If this
        # process was stalled, another may have stored a later answer.
        if not db.execute(
            "UPDATE league SET serial = ?, last_heard = ? WHERE secret = ? AND serial < ?",
            (serial, heard, link.secret, serial),
        ).rowcount:
            return len(answer.verdicts), ""
        return len(answer.verdicts), updates.apply_answer(db, answer, heard)


def exchange(
    link: Invitation, last_serial: int, request: Request, clock: Clock
) -> tuple[Answer, int, float]:
    """Return the checked answer, the serial number that was used, and the time of the answer."""
    asked = clock()
    serial = max(last_serial + 1, int(asked * 1000))
    reply = call_hub(link, serial, request)
    if isinstance(reply, Refusal) and reply.serial >= serial:
        # This board has been restored from a backup, or its clock has been put back.
        serial = reply.serial + 1
        reply = call_hub(link, serial, request)
    if isinstance(reply, Refusal):
        kind = Expelled if reply.expelled else SyncFailed
        raise kind(f"the hub refuses this board's request: {reply.reason}")
    heard = clock()
    # The answer says how long the day has left, which is no use if we cannot tell when that was.
    if abs(heard - asked) > 3 * limits.EXCHANGE_SECONDS:
        raise SyncFailed("this machine slept, or its clock jumped, while the hub was answering")
    return updates.check_answer(reply, request, heard), serial, heard


def note_problem(db: Database, problem: str) -> None:
    """Only a change is logged, since a hub may be down for days."""
    if db.execute("UPDATE league SET problem = ? WHERE problem != ?", (problem, problem)).rowcount:
        mark_bulletins_stale(db)
        if problem:
            log.warning("league: %s", problem)
        else:
            log.info("league: the link to the hub works again")
