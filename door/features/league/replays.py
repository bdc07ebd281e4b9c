"""The closed days' best games, and who may watch them."""

from door.features.league.packets import DayTable, Place
from door.features.league.view import read_view
from door.features.tables.queries import Score
from door.store import attempts, dailies, players
from door.store.database import Database
from door.store.players import PlayerRef


def as_score(table: DayTable, place: Place) -> Score:
    """Its ID is the hub's, and means nothing to this board's own tables."""
    return Score(
        rank=place.rank,
        id=place.id,
        game=table.game,
        player=place.name,
        kind="",
        mark="",
        typed_initials="",
        score=place.score,
        reach=place.reach,
        date=table.day,
        daily=True,
        token="",
        relaxed=False,
    )


def record_of(db: Database, score: Score) -> str:
    """This is empty if it has not come. An ID is not enough, since a report may repeat one."""
    row = db.execute(
        "SELECT record FROM league_records WHERE (id, day, game, score) = (?, ?, ?, ?)",
        (score.id, score.date, score.game, score.score),
    ).fetchone()
    return row[0] if row else ""


def record_to_watch(db: Database, viewer: PlayerRef | None, score: Score, today: str) -> str | None:
    """A closed day's record, or None if its deal is still in play on this board."""
    if dailies.is_in_play(db, score.game, score.date, today):
        viewer_id = players.find(db, viewer) if viewer else None
        if not attempts.is_completed(db, viewer_id, score.game, score.date):
            return None
    return record_of(db, score)


def look_up(db: Database, game_id: int, now: float) -> tuple[Score | None, bool]:
    """The game that a public link names, and whether a guest may watch it."""
    if (view := read_view(db, now)) is None:
        return None, False
    for table in (*view.closed_tables(), *view.open_tables()):
        for score in (as_score(table, place) for place in table.places if place.id == game_id):
            if table.day == view.report.day:
                return score, False
            record = record_to_watch(db, None, score, view.today)
            return None if record == "" else score, bool(record)
    return None, False
