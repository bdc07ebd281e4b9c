"""What the hub does with a request, once it knows which board sent it."""

import time
from collections import Counter
from math import ceil

from door.board.log import log
from door.features.league import limits, membership
from door.features.league.checking import NotCounted, replay_daily
from door.features.league.hub import boards, judging
from door.features.league.hub.boards import Board
from door.features.league.hub.dealing import deals_of
from door.features.league.hub.report import refresh_report
from door.features.league.packets import Answer, Entry, GameRecord, Report, Request, Verdict
from door.store import calendar
from door.store.database import Database, Store
from games.record import Recorder


def answer(store: Store, board: Board, request: Request, now: float) -> Answer:
    verdicts = take_entries(store, board, request, now)
    report = refresh_report(store, now)
    with store.transaction(write=False) as db:
        seconds_left = max(1, ceil(calendar.read(db).end_of(report.day) - now))
        # A hub that has just left a league further east may be on one day for longer than that.
        seconds_left = min(seconds_left, limits.LONGEST_DAY_SECONDS)
        records = _records_wanted(db, report, set(request.have))
        return Answer(seconds_left, deals_of(db, report.day), verdicts, report, records)


def take_entries(store: Store, board: Board, request: Request, now: float) -> list[Verdict]:
    """An entry that there is no time for gets no verdict, so its board sends it again."""
    outcomes: list[tuple[Entry, Recorder | NotCounted | None]] = []
    deadline = time.thread_time() + limits.REPLAY_SECONDS_PER_PACKET
    for entry in request.entries:
        if time.thread_time() < deadline:
            outcomes.append((entry, _examine(store, board, entry, now)))
    with store.transaction(write=True) as db:
        # The sysop may have expelled the board while its games were being replayed.
        if (board_now := boards.find(db, board.tag)) is None or board_now.expelled:
            return []
        days = {entry.day for entry, outcome in outcomes if isinstance(outcome, Recorder)}
        counts = Counter({day: judging.count_games(db, board, day) for day in days})
        verdicts = [_settle(db, board, entry, outcome, counts) for entry, outcome in outcomes]
        waiting = request.waiting + len(request.entries) - len(verdicts)
        db.execute(
            "UPDATE league_boards SET last_heard = ?, waiting = ? WHERE id = ?",
            (now, waiting, board.id),
        )
        judging.forget_old_records(db, calendar.day_at(db, now))
    if refusals := [verdict.refusal for verdict in verdicts if verdict.refusal]:
        log.info(
            "league: refused %d from %s, the first as %s", len(refusals), board.tag, refusals[0]
        )
    return verdicts


def _examine(store: Store, board: Board, entry: Entry, now: float) -> Recorder | NotCounted | None:
    """Return the replayed game, the reason to refuse it, or None if it has been counted."""
    try:
        with store.transaction(write=False) as db:
            if judging.is_counted_already(db, board, entry):
                return None
            deal = judging.deal_to_check(db, entry, calendar.day_at(db, now))
        # This is the slow part, so the store is not locked meanwhile.
        return replay_daily(entry.record, entry.game, deal)
    except NotCounted as refusal:
        return refusal


def _settle(
    db: Database,
    board: Board,
    entry: Entry,
    outcome: Recorder | NotCounted | None,
    counts: Counter[str],
) -> Verdict:
    try:
        if isinstance(outcome, NotCounted):
            raise outcome
        # This is asked again because one request can hold two games by the same player.
        if outcome and not judging.is_counted_already(db, board, entry):
            if counts[entry.day] >= limits.GAMES_PER_DAY:
                raise NotCounted(f"a board may enter {limits.GAMES_PER_DAY:,} games a day")
            counts[entry.day] += 1
            judging.enter(db, board, entry, outcome)
    except NotCounted as refusal:
        judging.note_refusal(db, board, entry, str(refusal))
        return Verdict(entry.id, str(refusal))
    return Verdict(entry.id, "")


def _records_wanted(db: Database, report: Report, held: set[int]) -> list[GameRecord]:
    """Today's leaders come first. Those that do not fit go with a later answer."""
    records, room = [], limits.RECORD_CHARACTERS_PER_PACKET
    for game_id in report.watchable():
        if game_id not in held and (record := membership.read_record(db, game_id)):
            if (room := room - len(record)) < 0:
                break
            records.append(GameRecord(game_id, record))
    return records
