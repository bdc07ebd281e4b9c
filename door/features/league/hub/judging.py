"""Decides whether one game counts, and enters it if it does."""

import time
from collections import Counter
from math import ceil

from door.board.log import log
from door.board.names import clean_name
from door.features.league import limits, membership
from door.features.league.checking import NotCounted, replay_daily
from door.features.league.hub import boards, judging
from door.features.league.hub.boards import GAMES_AND_BOARDS, Board, deals_of, note_change
from door.features.league.hub.report import refresh_report
from door.features.league.packets import Answer, Entry, GameRecord, Report, Request, Verdict
from door.store import calendar
from door.store.calendar import days_after
from door.store.database import Database, Store
from games.record import Recorder

_REFUSALS_KEPT = 20  # This is for each board.


def is_counted_already(db: Database, board: Board, entry: Entry) -> bool:
    """A game that is sent twice gets the same verdict. Any other is a second attempt."""
    row = db.execute(
        """SELECT p.struck, g.struck, g.id, r.record FROM league_players p
           LEFT JOIN league_games g ON (g.player, g.day, g.game) = (p.id, ?, ?)
           LEFT JOIN league_game_records r ON r.game_id = g.id WHERE board = ? AND key = ?""",
        (entry.day, entry.game, board.id, entry.player),
    ).fetchone()
    player_is_struck, game_is_struck, game_id, record = row or (False, False, None, None)
    if player_is_struck or game_is_struck:
        what = "player" if player_is_struck else "score"
        raise NotCounted(f"the hub's sysop has struck this {what} from the league")
    if game_id and record not in (None, entry.record):
        raise NotCounted("only a player's first attempt counts")
    return bool(game_id)


def deal_to_check(db: Database, entry: Entry, today: str) -> tuple[str, int]:
    """The seed and the rules that the game must have been played with."""
    if entry.day < days_after(today, -limits.LATE_DAYS):
        raise NotCounted(f"it came more than {limits.LATE_DAYS} days after its day had ended")
    if entry.overtime:
        raise NotCounted("it was finished after its day had ended")
    for deal in deals_of(db, entry.day) if entry.day <= today else ():
        if deal.game == entry.game:
            return deal.seed, deal.rules
    raise NotCounted("the league has not dealt that game for that day")


def count_games(db: Database, board: Board, day: str) -> int:
    query = f"SELECT count(*) FROM {GAMES_AND_BOARDS} WHERE day = ? AND b.id = ?"
    return int(db.execute(query, (day, board.id)).fetchone()[0])


def enter(db: Database, board: Board, entry: Entry, recorder: Recorder) -> None:
    """The score is the one that the replay gave. A board is never asked for it."""
    db.execute(
        """INSERT INTO league_players (board, key, name) VALUES (?, ?, ?)
           ON CONFLICT (board, key) DO UPDATE SET name = excluded.name""",
        (board.id, entry.player, clean_name(entry.name)),
    )
    game_id = db.execute(
        """INSERT INTO league_games (player, day, game, score, reach)
           SELECT id, ?, ?, ?, ? FROM league_players WHERE board = ? AND key = ?""",
        (entry.day, entry.game, recorder.game.score, recorder.game.reach, board.id, entry.player),
    ).lastrowid
    db.execute("INSERT INTO league_game_records VALUES (?, ?)", (game_id, entry.record))
    note_change(db)


def note_refusal(db: Database, board: Board, entry: Entry, reason: str) -> None:
    db.execute(
        "REPLACE INTO league_refusals VALUES (NULL, ?, ?, ?, ?, ?)",
        (board.id, clean_name(entry.name), entry.day, entry.game, reason),
    )
    db.execute(
        """DELETE FROM league_refusals WHERE id IN
           (SELECT id FROM league_refusals WHERE board = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (board.id, _REFUSALS_KEPT),
    )


def forget_old_records(db: Database, today: str) -> None:
    """Their scores stay. Only a few go at a time, to keep the transaction short."""
    db.execute(
        """DELETE FROM league_game_records WHERE game_id IN (
               SELECT id FROM league_games WHERE day < ?
               AND id IN (SELECT game_id FROM league_game_records ORDER BY game_id LIMIT 200))""",
        (days_after(today, -limits.RECORD_DAYS),),
    )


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
