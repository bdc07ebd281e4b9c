"""One sync: send what is waiting, and take in the hub's answers. Its caller holds the lease."""

import time
from collections.abc import Callable
from datetime import UTC, date, datetime

from door.board.log import log
from door.features.league import lease, limits, membership, outbox
from door.features.league.checking import NotCounted, TryAgain, replay_daily
from door.features.league.client import SyncFailed, call_hub
from door.features.league.envelope import Invitation
from door.features.league.hub.boards import own_board
from door.features.league.hub.judging import take_request
from door.features.league.hub.report import refresh_report
from door.features.league.membership import LACKS_RULES
from door.features.league.packets import Answer, Deal, GameRecord, Receipt, Refusal, Request
from door.store import calendar
from door.store.database import Database, Store, StoreError, mark_bulletins_stale
from games.catalogue import GAMES
from games.protocol import DAILY_START, UnknownRules
from games.record import Recorder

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
    judged: set[int] = set()
    has_retold = False
    for requests_left in reversed(range(_MAX_REQUESTS)):
        with store.transaction(write=True) as db:
            if (member := membership.read(db)) is None:
                break
            lease.take(db, clock())
            request = outbox.next_request(db)
        if member.is_hub:
            receipt, problem = _sync_hubs_own_games(store, request, clock), ""
        else:
            link = Invitation(member.url, member.tag, member.secret)
            receipt, problem = _sync_with_hub(store, link, member.serial, request, clock)
        if receipt.retell and has_retold:
            raise SyncFailed("the hub keeps losing track; is a copy of this board syncing too?")
        if request.entries and not (receipt.verdicts or receipt.retell):
            raise SyncFailed("the hub has given no verdict on the games that were sent")
        judged.update(verdict.id for verdict in receipt.verdicts)
        has_retold |= receipt.retell
        # The lease is given up only while nothing waits, or a game that has just ended could be
        # left behind.
        with store.transaction(write=True) as db:
            note_problem(db, problem)
            if not (requests_left and (receipt.retell or outbox.has_news(db))):
                lease.release(db)
                break
    return len(judged)


def _sync_hubs_own_games(store: Store, request: Request, clock: Clock) -> Receipt:
    with store.transaction(write=False) as db:
        board = own_board(db)
    receipt = take_request(store, board, request, clock())
    with store.transaction(write=True) as db:
        _take_receipt(db, request, receipt, clock())
    refresh_report(store, clock())
    return receipt


def _sync_with_hub(
    store: Store, link: Invitation, last_serial: int, request: Request, clock: Clock
) -> tuple[Receipt, str]:
    answer, serial, heard = exchange(link, last_serial, request, clock)
    with store.transaction(write=True) as db:
        # While the hub was answering, the sysop may have left the league, joined another or
        # restored a backup. If this process was stalled, another may have made a later request.
        if not db.execute(
            "UPDATE league SET serial = ?, last_heard = ? WHERE sent_mark = ?",
            (serial, heard, request.mark),
        ).rowcount:
            return answer.receipt, ""
        return answer.receipt, apply_answer(db, request, answer, heard)


def exchange(
    link: Invitation, last_serial: int, request: Request, clock: Clock
) -> tuple[Answer, int, float]:
    """Return the checked answer, the serial number that was used, and the time of the answer."""
    asked = clock()
    serial = max(last_serial + 1, int(asked * 1000))
    reply = call_hub(link, serial, request)
    if isinstance(reply, Refusal) and reply.serial >= serial:
        # The board has been restored from a backup, or its clock has been put back.
        serial = reply.serial + 1
        reply = call_hub(link, serial, request)
    if isinstance(reply, Refusal):
        kind = Expelled if reply.expelled else SyncFailed
        raise kind(f"the hub refuses this board's request: {reply.reason}")
    heard = clock()
    # The answer says how long the day has left, which is no use if we cannot tell when that was.
    if abs(heard - asked) > 3 * limits.EXCHANGE_SECONDS:
        raise SyncFailed("this machine slept, or its clock jumped, while the hub was answering")
    return _checked(reply, request, heard), serial, heard


def note_problem(db: Database, problem: str) -> None:
    """Only a change is logged, since a hub may be down for days."""
    if db.execute("UPDATE league SET problem = ? WHERE problem != ?", (problem, problem)).rowcount:
        mark_bulletins_stale(db)
        if problem:
            log.warning("league: %s", problem)
        else:
            log.info("league: the link to the hub works again")


def _checked(answer: Answer, request: Request, now: float) -> Answer:
    """Believe no more of it than is needed, and leave out whatever was not asked for."""
    day, our_day = date.fromisoformat(answer.report.day), datetime.fromtimestamp(now, UTC).date()
    if abs((day - our_day).days) > 1:
        raise SyncFailed(f"the hub says that it is {day}, so its clock or this one is wrong")
    sent = {entry.id for entry in request.entries}
    verdicts = {verdict.id: verdict for verdict in answer.receipt.verdicts if verdict.id in sent}
    champions = [month for month in answer.report.champions if month.players and month.boards]
    return answer._replace(
        receipt=answer.receipt._replace(verdicts=list(verdicts.values())),
        report=answer.report._replace(champions=champions),
        records=_checked_records(answer),
    )


def _checked_records(answer: Answer) -> list[GameRecord]:
    """Each that is not shown to be what it claims is blanked, so the hub sends it again."""
    wanted = answer.report.watchable()
    todays_deals = {(answer.report.day, game): (seed, rules) for game, seed, rules in answer.deals}
    records, deadline = [], time.thread_time() + limits.REPLAY_SECONDS_PER_PACKET
    for each in answer.records:
        if each.id in wanted and time.thread_time() < deadline:
            table, place = wanted.pop(each.id)
            seed, rules = todays_deals.get((table.day, table.game), (None, None))
            try:
                is_sound = (
                    replay_daily(each.record, table.game, seed, rules).game.score == place.score
                )
            except (NotCounted, TryAgain):
                is_sound = False
            records.append(each if is_sound else each._replace(record=""))
    return records


def _take_receipt(db: Database, request: Request, receipt: Receipt, now: float) -> None:
    outbox.note_told(db, request.changes)
    if receipt.retell:
        outbox.retell(db, receipt.players, calendar.day_at(db, now))
    outbox.settle(db, receipt.verdicts)
    db.execute("UPDATE league SET answered_mark = ?", (receipt.mark,))


def apply_answer(db: Database, request: Request, answer: Answer, now: float) -> str:
    """Return what the sysop must put right, if anything."""
    day, days = answer.report.day, calendar.read(db)
    # The calendar counts back in days of 24 hours, which today may not have. So it stays as it is
    # until yesterday has closed.
    is_on_yesterday = days.league_day == calendar.day_before(day) and days.day_at(now) == day
    if not (answer.report.closing and is_on_yesterday):
        calendar.follow_league(db, day, now + answer.seconds_left)
    _take_receipt(db, request, answer.receipt, now)
    membership.store_report(db, answer.report, dict(answer.records))
    db.execute("DELETE FROM league_deals")
    lacking = [deal for deal in answer.deals if deal.game in GAMES and not _can_play(deal)]
    for deal in answer.deals:
        if deal.game in GAMES and deal not in lacking:
            db.execute("REPLACE INTO league_deals VALUES (?, ?, ?, ?)", (day, *deal))
    if not lacking:
        return ""
    rules = " and ".join(f"version {deal.rules} of {GAMES[deal.game].title}" for deal in lacking)
    return f"the league plays {rules}, {LACKS_RULES}"


def _can_play(deal: Deal) -> bool:
    try:
        Recorder(GAMES[deal.game], deal.seed, DAILY_START, deal.rules)
    except UnknownRules:
        return False
    except Exception:  # The other games' deals must still be taken.
        log.exception("The game %s crashed on the league's deal", deal.game)
        return False
    return True
