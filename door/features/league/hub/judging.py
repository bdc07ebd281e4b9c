"""What the hub does with a board's request: follows its changes, and judges its games."""

import time
from collections import Counter
from typing import NamedTuple

from door.board.log import log
from door.board.names import clean_name
from door.features.league import limits, outbox
from door.features.league.checking import NotCounted, TryAgain, replay_daily
from door.features.league.hub import boards, tables
from door.features.league.hub.boards import PERSON, Board
from door.features.league.packets import Changes, Entry, Player, Receipt, Request, Verdict
from door.store import calendar
from door.store.calendar import days_after
from door.store.database import Database, Store
from games.catalogue import GAMES
from games.record import Recorder

_REFUSALS_KEPT = 20  # For each board.


class _Examined(NamedTuple):
    entry: Entry
    outcome: Recorder | NotCounted | None  # None means that it has been counted already.


def take_request(store: Store, board: Board, request: Request, now: float) -> Receipt:
    """An entry that gets no verdict, for want of time or through a fault, is sent again."""
    with store.transaction(write=True) as db:
        today, board = calendar.day_at(db, now), boards.find(db, board.tag) or board
        in_step = bool(board.mark) and board.mark in (request.answered_mark, request.sent_mark)
        # The board cannot follow a mark of the hub's own making until it has had this answer.
        mark = request.mark if in_step else outbox.new_mark()
        # The hub's own games have been in its store all along, so they are never late.
        if not (in_step and board.secret):
            board = board.owing_from(calendar.day_at(db, board.last_heard))
        db.execute(
            "UPDATE league_boards SET mark = ?, owed_from = ? WHERE id = ?",
            (mark, board.owed_from, board.id),
        )
        follow_changes(db, board, request.changes)
    examined = _examine_all(store, board, request.entries, today)
    with store.transaction(write=True) as db:
        # The sysop may have expelled the board while its games were being replayed.
        if (board_now := boards.find(db, board.tag)) is None or board_now.expelled:
            return Receipt([], mark, False, [])
        days = {entry.day for entry, outcome in examined if isinstance(outcome, Recorder)}
        counts = Counter({day: _count_games(db, board, day) for day in days})
        verdicts = [_settle(db, board, each, counts) for each in examined]
        waiting = request.waiting + len(request.entries) - len(verdicts)
        owed_from = board.owing_from(today).owed_from if waiting or not in_step else ""
        db.execute(
            "UPDATE league_boards SET last_heard = ?, waiting = ?, owed_from = ? WHERE id = ?",
            (now, waiting, owed_from, board.id),
        )
        _forget_old_records(db, today)
        known = [] if in_step else boards.known_players(db, board)
    if refusals := [verdict.refusal for verdict in verdicts if verdict.refusal]:
        log.info(
            "league: refused %d from %s, the first as %s", len(refusals), board.tag, refusals[0]
        )
    return Receipt(verdicts, mark, not in_step, known)


def follow_changes(db: Database, board: Board, changes: Changes) -> None:
    """Each says how things stand, so hearing it twice is the same as hearing it once."""
    if changes.players:
        query = "SELECT count(*) FROM league_players WHERE board = ?"
        has_room = db.execute(query, (board.id,)).fetchone()[0] < limits.PLAYERS
        for player in changes.players:
            if has_room or _find_player(db, board, player.key):
                _follow_player(db, board, player)
    for each in changes.withdrawn:
        # A struck game is kept, so that it stays out if it is sent again.
        for (game_id,) in db.execute(
            """SELECT id FROM league_games
               WHERE (player, day, game, score) = (?, ?, ?, ?) AND NOT struck""",
            (_find_player(db, board, each.player), each.day, each.game, each.score),
        ).fetchall():
            boards.mark_stale(db, "id = ?", game_id)
            db.execute("DELETE FROM league_game_records WHERE game_id = ?", (game_id,))
            db.execute("DELETE FROM league_games WHERE id = ?", (game_id,))


def _follow_player(db: Database, board: Board, player: Player) -> None:
    player_id, heir = _find_or_add_player(db, board, player.key, player.name), None
    if player.merged_into:
        heir = _find_or_add_player(db, board, player.merged_into, player.name)
        # A merge is no way round a strike.
        db.execute(
            """UPDATE league_players SET struck = 1 WHERE id IN (:player, :heir)
               AND (SELECT max(struck) FROM league_players WHERE id IN (:player, :heir))""",
            {"player": player_id, "heir": heir},
        )
    name = clean_name(player.name)
    db.execute("UPDATE league_players SET name = ? WHERE id IN (?, ?)", (name, player_id, heir))
    if db.execute(
        """UPDATE league_players SET hidden = :hidden, merged_into = :heir
           WHERE id = :id AND (hidden, merged_into) IS NOT (:hidden, :heir)""",
        {"id": player_id, "hidden": player.hidden, "heir": heir},
    ).rowcount:
        boards.mark_stale(db, "player IN (?, ?)", player_id, heir)


def _find_player(db: Database, board: Board, key: str) -> int | None:
    query = "SELECT id FROM league_players WHERE board = ? AND key = ?"
    row = db.execute(query, (board.id, key)).fetchone()
    return row[0] if row else None


def _find_or_add_player(db: Database, board: Board, key: str, name: str) -> int | None:
    db.execute(
        "INSERT OR IGNORE INTO league_players (board, key, name) VALUES (?, ?, ?)",
        (board.id, key, clean_name(name)),
    )
    return _find_player(db, board, key)


def _examine_all(store: Store, board: Board, entries: list[Entry], today: str) -> list[_Examined]:
    examined, deadline = [], time.thread_time() + limits.REPLAY_SECONDS_PER_PACKET
    for entry in entries:
        if time.thread_time() >= deadline:
            break
        try:
            examined.append(_Examined(entry, _examine(store, board, entry, today)))
        except NotCounted as refusal:
            examined.append(_Examined(entry, refusal))
        except TryAgain:
            continue
    return examined


def _examine(store: Store, board: Board, entry: Entry, today: str) -> Recorder | None:
    with store.transaction(write=False) as db:
        if _is_counted_already(db, board, entry):
            return None
        seed, rules = _deal_to_check(db, board, entry, today)
    # The slow part, so the store is not locked meanwhile.
    return replay_daily(entry.record, entry.game, seed, rules)


def _is_counted_already(db: Database, board: Board, entry: Entry) -> bool:
    """A game that is sent twice gets the same verdict. Any other is a second attempt."""
    rows = db.execute(
        f"""SELECT p.struck, g.struck, g.id, r.record FROM league_players p
            LEFT JOIN league_games g ON (g.player, g.day, g.game) = (p.id, :day, :game)
            LEFT JOIN league_game_records r ON r.game_id = g.id
            WHERE board = :board AND {PERSON} =
                (SELECT {PERSON} FROM league_players p WHERE board = :board AND key = :player)""",
        entry._asdict() | {"board": board.id},
    )
    records = []
    for player_is_struck, game_is_struck, game_id, record in rows.fetchall():
        if player_is_struck or game_is_struck:
            what = "player" if player_is_struck else "score"
            raise NotCounted(f"the hub's sysop has struck this {what} from the league")
        if game_id:
            records.append(record)
    if records and None not in records and entry.record not in records:
        raise NotCounted("only a player's first attempt counts")
    return bool(records)


def _deal_to_check(db: Database, board: Board, entry: Entry, today: str) -> tuple[str, int | None]:
    """The seed that the game must have been played on, and its rules if the hub has kept them."""
    if entry.day < max(board.owing_from(today).owed_from, days_after(today, -limits.RECORD_DAYS)):
        raise NotCounted(f"it came more than {limits.LATE_DAYS} days after its day had ended")
    if entry.overtime:
        raise NotCounted("it was finished after its day had ended")
    if entry.day == days_after(today, 1):
        raise TryAgain  # The hub's clock has been put back since it dealt that day.
    if entry.day > today or entry.game not in GAMES:
        raise NotCounted("the league has not dealt that game for that day")
    for deal in boards.deals_of(db, entry.day):
        if deal.game == entry.game:
            return deal.seed, deal.rules
    # A restored hub has lost the day. Only a board to which it was dealt can have its seed.
    return boards.seed_of(db, entry.day, entry.game), None


def _settle(db: Database, board: Board, examined: _Examined, counts: Counter[str]) -> Verdict:
    entry, outcome = examined
    try:
        if isinstance(outcome, NotCounted):
            raise outcome
        # Asked again because one request can hold two games by the same player.
        if outcome and not _is_counted_already(db, board, entry):
            if counts[entry.day] >= limits.GAMES_PER_DAY:
                raise NotCounted(f"a board may enter {limits.GAMES_PER_DAY:,} games a day")
            counts[entry.day] += 1
            _enter(db, board, entry, outcome)
    except NotCounted as refusal:
        _note_refusal(db, board, entry, str(refusal))
        return Verdict(entry.id, str(refusal))
    return Verdict(entry.id, "")


def _count_games(db: Database, board: Board, day: str) -> int:
    (count,) = db.execute(
        """SELECT count(*) FROM league_players p CROSS JOIN league_games g ON g.player = p.id
           WHERE board = ? AND day = ?""",
        (board.id, day),
    ).fetchone()
    return int(count)


def _enter(db: Database, board: Board, entry: Entry, recorder: Recorder) -> None:
    """The score is the one that the replay gave. A board is never asked for it."""
    player_id = _find_or_add_player(db, board, entry.player, entry.name)
    game_id = db.execute(
        "INSERT INTO league_games (player, day, game, score, reach) VALUES (?, ?, ?, ?, ?)",
        (player_id, entry.day, entry.game, recorder.game.score, recorder.game.reach),
    ).lastrowid
    assert game_id is not None
    db.execute("INSERT INTO league_game_records VALUES (?, ?)", (game_id, entry.record))
    db.execute(
        "DELETE FROM league_refusals WHERE (board, name, day, game) = (?, ?, ?, ?)",
        (board.id, clean_name(entry.name), entry.day, entry.game),
    )
    boards.deal(db, entry.day, entry.game, recorder.rules)
    tables.count_new_game(db, game_id)


def _note_refusal(db: Database, board: Board, entry: Entry, reason: str) -> None:
    db.execute(
        "REPLACE INTO league_refusals VALUES (NULL, ?, ?, ?, ?, ?)",
        (board.id, clean_name(entry.name), entry.day, entry.game, reason),
    )
    db.execute(
        """DELETE FROM league_refusals WHERE id IN
           (SELECT id FROM league_refusals WHERE board = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (board.id, _REFUSALS_KEPT),
    )


def _forget_old_records(db: Database, today: str) -> None:
    """Their scores stay. Only a few go at a time, to keep the transaction short."""
    db.execute(
        """DELETE FROM league_game_records WHERE game_id IN (
               SELECT id FROM (SELECT game_id FROM league_game_records ORDER BY game_id LIMIT 200)
               CROSS JOIN league_games ON id = game_id WHERE day < ?)""",
        (days_after(today, -limits.RECORD_DAYS),),
    )
