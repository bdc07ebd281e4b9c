"""Takes the hub's answer into this board's store, believing no more of it than it must."""

import time
from contextlib import suppress
from datetime import UTC, date, datetime

from door.features.league import limits, outbox
from door.features.league.checking import NotCounted, replay_daily
from door.features.league.client import SyncFailed
from door.features.league.json_shapes import to_json
from door.features.league.membership import LACKS_RULES
from door.features.league.packets import Answer, Deal, Report, Request
from door.store import calendar
from door.store.database import Database, mark_bulletins_stale
from games.catalogue import GAMES
from games.protocol import DAILY_START, UnknownRules
from games.record import Recorder


def check_answer(answer: Answer, request: Request, now: float) -> Answer:
    """Leave out whatever was not asked for, and blank each record that is not what it claims."""
    day, our_day = date.fromisoformat(answer.report.day), datetime.fromtimestamp(now, UTC).date()
    if abs((day - our_day).days) > 1:
        raise SyncFailed(f"the hub says that it is {day}, so its clock or this one is wrong")
    sent, wanted = {entry.id for entry in request.entries}, answer.report.watchable()
    todays_deals = {(answer.report.day, game): (seed, rules) for game, seed, rules in answer.deals}
    records, deadline = [], time.thread_time() + limits.REPLAY_SECONDS_PER_PACKET
    for each in answer.records:
        if each.id in wanted and time.thread_time() < deadline:
            table, place = wanted.pop(each.id)
            deal, is_sound = todays_deals.get((table.day, table.game)), False
            with suppress(NotCounted):
                is_sound = replay_daily(each.record, table.game, deal).game.score == place.score
            records.append(each if is_sound else each._replace(record=""))
    verdicts = {verdict.id: verdict for verdict in answer.verdicts if verdict.id in sent}
    champions = [month for month in answer.report.champions if month.players and month.boards]
    report = answer.report._replace(champions=champions)
    return answer._replace(verdicts=list(verdicts.values()), report=report, records=records)


def apply_answer(db: Database, answer: Answer, now: float) -> str:
    """Return what the sysop must put right, if anything."""
    day = answer.report.day
    calendar.follow_league(db, day, now + answer.seconds_left)
    outbox.settle(db, answer.verdicts)
    store_report(db, answer.report, dict(answer.records))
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
    return True


def store_report(db: Database, report: Report, new_records: dict[int, str]) -> None:
    text = to_json(report)
    if not db.execute("SELECT 1 FROM league_report WHERE json = ?", (text,)).fetchone():
        db.execute("REPLACE INTO league_report VALUES (1, ?)", (text,))
        mark_bulletins_stale(db)
    wanted = {
        game_id: (game_id, table.day, table.game, place.score)
        for game_id, (table, place) in report.watchable().items()
    }
    # A hub that has been restored from a backup may give an old ID to another game.
    for kept in db.execute("SELECT id, day, game, score FROM league_records").fetchall():
        if wanted.get(kept[0]) != kept:
            db.execute("DELETE FROM league_records WHERE id = ?", kept[:1])
    for game_id, record in new_records.items():
        db.execute("REPLACE INTO league_records VALUES (?, ?, ?, ?, ?)", (*wanted[game_id], record))


def records_held(db: Database) -> list[int]:
    return [game_id for (game_id,) in db.execute("SELECT id FROM league_records")]
