"""The league as this board can show it: its tables, news and replays, and a caller's own games."""

from enum import Enum, auto
from typing import NamedTuple

from ansi_art.glyphs import safe_text
from door.board import time_zone
from door.board.names import clean_name
from door.features.league import limits, membership
from door.features.league.membership import Membership
from door.features.league.packets import DayTable, News, Place, Report
from door.features.tables.queries import MARK, Score
from door.store import calendar, dailies, players
from door.store.calendar import days_after
from door.store.database import Database
from door.store.players import PlayerRef
from games.catalogue import GAMES
from games.words import counted

_OLD_SECONDS = 26 * 3600


class Link(Enum):
    WORKING = auto()
    BROKEN = auto()
    EXPELLED = auto()


class View(NamedTuple):
    tag: str
    is_hub: bool
    link: Link
    heard: float  # When the report was last known to be current.
    today: str  # The board's day, which the report may not have reached.
    report: Report  # It is empty if none has come.

    def open_tables(self) -> list[DayTable]:
        """The tables of the day that was open when the report was made."""
        return [table for table in self.known_tables() if table.day == self.report.day]

    def closed_tables(self) -> list[DayTable]:
        """The best games of each day that has closed, newest first."""
        return [
            table._replace(places=table.places[: limits.PLACES_OF_A_PAST_DAY])
            for table in sorted(self.known_tables(), key=lambda table: table.day, reverse=True)
            if self.report.is_closed(table.day) and table.places
        ]

    def known_tables(self) -> list[DayTable]:
        """The hub may have games that this board lacks, and may repeat itself."""
        known = {(t.day, t.game): t for t in self.report.tables if t.game in GAMES}
        return list(known.values())

    def is_in_trouble(self, now: float) -> bool:
        is_old = not self.is_hub and now - self.heard > _OLD_SECONDS
        return self.link is not Link.WORKING or self.report.day < self.today or is_old

    def state(self, now: float | None = None) -> str:
        """One line for the public, which never gives the hub's address or a technical cause.

        Without `now` it names a time instead of an age, for a file that is read later.
        """
        if self.link is Link.EXPELLED:
            return "This board has been expelled from the league. Its dailies count only here."
        if not self.heard:
            age = "No tables have come yet."
        elif now is None:
            age = f"These tables are from {time_zone.local(self.heard):%Y-%m-%d %H:%M}."
        else:
            age = f"These tables are {how_long(now - self.heard)} old."
        if self.link is Link.BROKEN:
            return f"The link to the league is broken. {age}"
        if self.report.day < self.today:
            return f"Today's tables have not come yet. {age}"
        if self.is_hub and self.heard and now is not None:
            return "This board is the league's hub, so these tables are up to date."
        return age


def how_long(seconds: float) -> str:
    minutes = int(seconds // 60)
    if minutes < 1:
        return "less than a minute"
    if minutes < 120:
        return counted(minutes, "minute")
    return counted(minutes // 60, "hour") if minutes < 48 * 60 else counted(minutes // 1440, "day")


def read_view(db: Database, now: float) -> View | None:
    """None means that this board is in no league."""
    if (member := membership.read(db)) is None:
        return None
    today, report = calendar.day_at(db, now), membership.read_report(db)
    heard = member.last_heard if report else 0
    report = report or Report(today, [], [], [], [], [])
    return View(member.tag, member.is_hub, _link(db, member), heard, today, report)


def read_link(db: Database) -> Link | None:
    member = membership.read(db)
    return _link(db, member) if member else None


def _link(db: Database, member: Membership) -> Link:
    if not member.is_link_broken:
        return Link.WORKING
    # A member has a report from the moment that it joins, and only expulsion takes that away.
    has_report = db.execute("SELECT 1 FROM league_report").fetchone()
    return Link.BROKEN if has_report or member.is_hub else Link.EXPELLED


class OwnGames(NamedTuple):
    name: str | None = None  # [TAG]name. A guest has none.
    notes: tuple[str, ...] = ()  # The newest comes first. They hold the hub's words.


def read_own_games(db: Database, player: PlayerRef | None, view: View) -> OwnGames:
    if player is None or (player_id := players.find(db, player)) is None:
        return OwnGames()
    query = f"SELECT {MARK} || p.name FROM players p WHERE id = ?"
    (name,) = db.execute(query, (player_id,)).fetchone()
    notes = [] if view.link is Link.EXPELLED else _notes(db, player_id, view.today)
    return OwnGames(f"[{view.tag}]{clean_name(name)}", tuple(notes))


def _notes(db: Database, player_id: int, today: str) -> list[str]:
    notes = []
    for game, day, refusal in db.execute(
        """SELECT game, day, refusal FROM league_outbox o CROSS JOIN games g ON g.id = o.game_id
           WHERE player = ? AND finished IS NOT NULL AND (refusal IS NULL OR day >= ?)
           ORDER BY g.id DESC""",
        (player_id, days_after(today, -limits.LATE_DAYS - 1)),
    ):
        if game in GAMES:
            daily = f"Your {GAMES[game].title} daily{'' if day == today else f' of {day}'}"
            fate = f"was refused: {refusal}" if refusal else "is waiting to be sent"
            notes.append(f"{daily} {fate}.")
    local = db.execute(
        """SELECT game FROM attempts JOIN deals USING (day, game)
           WHERE player = ? AND day = ? AND league_seed IS NULL""",
        (player_id, today),
    )
    return [
        f"Your {GAMES[game].title} daily was on a local deal, so it counts only here."
        for (game,) in local
        if game in GAMES
    ] + notes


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
    """Empty if it has not come. An ID is not enough, since a report may repeat one."""
    row = db.execute(
        "SELECT record FROM league_records WHERE (id, day, game, score) = (?, ?, ?, ?)",
        (score.id, score.date, score.game, score.score),
    ).fetchone()
    return row[0] if row else ""


def record_to_watch(db: Database, viewer: PlayerRef | None, score: Score, today: str) -> str | None:
    """A closed day's record, or None if its deal is still in play on this board."""
    if not dailies.may_watch(db, viewer, score.game, score.date, today):
        return None
    return record_of(db, score)


def look_up(db: Database, game_id: int, now: float) -> tuple[Score | None, bool]:
    """The game that a public link names, and whether a guest may watch it."""
    if (view := read_view(db, now)) is None:
        return None, False
    for table in view.known_tables():
        for score in (as_score(table, place) for place in table.places if place.id == game_id):
            if not view.report.is_closed(table.day):
                return score, False
            record = record_to_watch(db, None, score, view.today)
            return None if record == "" else score, bool(record)
    return None, False


def league_news(db: Database, first_day: str, today: str) -> list[News]:
    """The hub may repeat an item, or send one with no words or from a day that has not come."""
    report = membership.read_report(db)
    found = {
        each.id: each
        for each in (report.news if report else ())
        if first_day <= each.day <= today and safe_text(each.headline).strip()
    }
    return list(found.values())
