"""The last days' events. They are read afresh from the store, so they follow its every change."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from door.board import time_zone
from door.features.champions.standing import standing_winners
from door.features.league.view import league_news
from door.features.news import announcements
from door.features.tables.queries import MARK, Period, of_season, winners
from door.store import calendar, seasons
from door.store.calendar import month_name
from door.store.dailies import is_in_league
from door.store.database import Database
from door.store.game_news import FEAT, RECORD, STREAK
from games.catalogue import GAMES
from games.words import counted, listed_within

DAILY, RACE, ANNOUNCEMENT, LEAGUE = "daily", "race", "announcement", "league"
SEASON, CHAMPION = "season", "champion"
DAYS = 7  # Today counts as one of them.
_MAX_RACES, _RACES_READ = 60, 1000
_WINNERS_WIDTH = 70
_NO_WINNER = "Nobody scored in it."


class Event(NamedTuple):
    id: str  # The same however often the event is read, and whoever is renamed.
    kind: str
    time: float
    headline: str
    detail: str
    players: tuple[str, ...] = ()
    game: str | None = None
    score: int | None = None

    @property
    def day(self) -> date:
        return time_zone.day_of(self.time)

    @property
    def text(self) -> str:
        return f"{self.headline} {self.detail}"


def start_of_news(today: str) -> float:
    return time_zone.midnight(date.fromisoformat(today) - timedelta(days=DAYS - 1))


def recent_events(db: Database, today: str) -> list[Event]:
    """Newest first."""
    since = start_of_news(today)
    events = [
        *_records(db, since),
        *_feats(db, since, today),
        *_streaks(db, since),
        *_league_news(db, since, today),
        *_seasons(db, since),
        *_champions(db, since, today),
        *_daily_winners(db, today),
        *_races(db, since),
        *_announcements(db, since),
    ]
    return sorted(events, key=lambda event: event.time, reverse=True)


class _Note(NamedTuple):
    id: int
    time: float
    number: int
    text: str
    player: str
    game: str
    score: int
    daily: bool

    @property
    def title(self) -> str:
        return GAMES[self.game].title

    def event(self, kind: str, headline: str, detail: str) -> Event:
        about = (self.player,), self.game, self.score
        return Event(f"{kind}-{self.id}", kind, self.time, headline, detail, *about)


def _notes(db: Database, kind: str, since: float, condition: str, **values: object) -> list[_Note]:
    """The condition may speak of the note `n` and its game `g`."""
    rows = db.execute(
        f"""SELECT n.id, n.time, n.number, n.text, {MARK} || p.name, g.game, g.score, g.daily
            FROM game_news n CROSS JOIN games g ON g.id = n.game_id
            CROSS JOIN players p ON p.id = g.player
            WHERE n.kind = :kind AND n.time >= :since AND NOT p.banned AND ({condition})""",
        {"kind": kind, "since": since, **values},
    )
    return [note for note in map(_Note._make, rows) if note.game in GAMES]


def _records(db: Database, since: float) -> Iterator[Event]:
    for note in _notes(db, RECORD, since, "1"):
        points = counted(note.score, "point")
        holder, old_score = db.execute(
            f"""SELECT {MARK} || p.name, g.score FROM games g JOIN players p ON p.id = g.player
                WHERE g.id = ? AND NOT p.banned""",
            (note.number,),
        ).fetchone() or (None, 0)
        if holder is None:
            detail = f"{points} is now the score to beat."
        elif holder == note.player:
            detail = f"{points} tops their own {old_score}. Can nobody stop them?"
        else:
            detail = f"{points} knocks {holder} off the top, by {note.score - old_score}."
        yield note.event(RECORD, f"{note.player} sets a new {note.title} record!", detail)


def _feats(db: Database, since: float, today: str) -> Iterator[Event]:
    # A feat tells something of its deal, so a daily's waits until nobody can still play that deal.
    last_closed = calendar.last_closed_day(db, today)
    for note in _notes(db, FEAT, since, "NOT g.daily OR g.day <= :day", day=last_closed):
        game = f"{note.title} daily" if note.daily else f"game of {note.title}"
        detail = f"That {game} came to {counted(note.score, 'point')}."
        yield note.event(FEAT, f"{note.player} {note.text}!", detail)


def _streaks(db: Database, since: float) -> Iterator[Event]:
    # Deleting the score of any of its days breaks a streak.
    is_unbroken = """n.number = (SELECT count(DISTINCT a.day) FROM attempts a
        WHERE a.player = g.player AND a.completed
        AND a.day > date(g.day, -n.number || ' days') AND a.day <= g.day)"""
    for note in _notes(db, STREAK, since, is_unbroken):
        detail = f"That is {note.number} days in a row of the daily challenge."
        event = note.event(STREAK, f"{note.player} is on a roll!", detail)
        yield event._replace(game=None, score=None)


def _league_news(db: Database, since: float, today: str) -> Iterator[Event]:
    if is_in_league(db):
        for each in league_news(db, time_zone.day_of(since).isoformat(), today):
            time = time_zone.midnight(date.fromisoformat(each.day))
            yield Event(f"{LEAGUE}-{each.id}", LEAGUE, time, each.headline, each.detail)


def _daily_winners(db: Database, today: str) -> Iterator[Event]:
    # The league's news names the winner among all the boards, who may be somebody else.
    where, nobody = (" on this board", "Nobody here") if is_in_league(db) else ("", "Nobody")
    days, last_closed = calendar.read(db), calendar.last_closed_day(db, today)
    for days_ago in range(1, DAYS + 1):
        day = date.fromisoformat(today) - timedelta(days=days_ago)
        if day.isoformat() > last_closed:
            continue
        closed_at = days.closes_at(day.isoformat())
        for spec, _, scores in winners(db, Period(day.isoformat(), "")):
            if not scores:
                continue
            names, score = [winner.name for winner in scores], scores[0].score
            verb, points = "takes" if len(names) == 1 else "share", counted(score, "point")
            yield Event(
                f"{DAILY}-{day}-{spec.name}",
                DAILY,
                closed_at,
                f"{listed_within(names, _WINNERS_WIDTH)} {verb} the {spec.title} daily{where}!",
                f"{nobody} did better than {points} on {day:%A}'s deal.",
                tuple(names),
                spec.name,
                score,
            )


def _seasons(db: Database, since: float) -> Iterator[Event]:
    for season in seasons.every_season(db):
        # The store gives an ID out again once the tables have been cleared.
        story, name = f"{SEASON}-{season.id}-{season.opened:.0f}", f'the season "{season.name}"'
        if season.closed is not None and season.closed >= since:
            won = [*_won(db, of_season(season), story, SEASON, season.closed, name)]
            yield from won or [
                Event(
                    f"{story}-over",
                    SEASON,
                    season.closed,
                    f"That is the end of {name}.",
                    _NO_WINNER,
                )
            ]
        if season.opened >= since:
            headline, detail = f'The season "{season.name}" is open!', "Everybody starts level."
            yield Event(f"{story}-open", SEASON, season.opened, headline, detail)


def _champions(db: Database, since: float, today: str) -> Iterator[Event]:
    """A month is over once its last daily has closed."""
    last_day = calendar.day_before(f"{today[:7]}-01")
    time, month = calendar.read(db).closes_at(last_day), last_day[:7]
    if time < since or last_day > calendar.last_closed_day(db, today):
        return
    story, name = f"{CHAMPION}-{month}", month_name(month)
    if leaders := standing_winners(db, month):
        names, points = [entry.name for entry in leaders], leaders[0].points
        title = "is the champion" if len(names) == 1 else "are the champions"
        where = " on this board" if is_in_league(db) else ""
        headline = f"{listed_within(names, _WINNERS_WIDTH)} {title} of {name}{where}!"
        detail = f"{counted(points, 'point')} from the dailies topped the standing."
        yield Event(story, CHAMPION, time, headline, detail, tuple(names), None, points)
    yield from _won(db, Period(month, ""), story, CHAMPION, time, name)


def _won(
    db: Database, period: Period, story: str, kind: str, time: float, name: str
) -> Iterator[Event]:
    for spec, _, scores in winners(db, period):
        if scores:
            names, score = [winner.name for winner in scores], scores[0].score
            verb = "wins" if len(names) == 1 else "share"
            headline = f"{listed_within(names, _WINNERS_WIDTH)} {verb} {name} at {spec.title}!"
            detail = f"{counted(score, 'point')} goes into the hall of fame."
            about = tuple(names), spec.name, score
            yield Event(f"{story}-{spec.name}", kind, time, headline, detail, *about)


def _races(db: Database, since: float) -> Iterator[Event]:
    """Of a day's races by one player against another, only the first with each outcome is told."""
    name = f"(SELECT {MARK} || p.name FROM players p WHERE p.id = {{}} AND NOT p.banned)"
    rows = db.execute(
        f"""SELECT printf('%d-%d-%s', challenger, owner, game),
            (score >= ghost_score) + (score > ghost_score),
            finished, {name.format("challenger")}, {name.format("owner")}, game, score, ghost_score
            FROM races WHERE finished >= ? ORDER BY finished DESC LIMIT ?""",
        (since, _RACES_READ),
    )
    # The earliest race of each story comes last, and takes the others' place.
    firsts = {f"{row[0]}-{time_zone.day_of(row[2])}-{row[1]}": row[2:] for row in rows}
    for story in sorted(firsts, key=lambda story: firsts[story][0], reverse=True)[:_MAX_RACES]:
        time, challenger, owner, game, score, ghost_score = firsts[story]
        if challenger is None or owner is None or game not in GAMES:
            continue
        ghost = f"the ghost of {owner}"
        if score > ghost_score:
            headline = f"{challenger} outruns {ghost}!"
        elif score < ghost_score:
            headline = f"{challenger} chases {ghost}, and cannot catch it."
        else:
            headline = f"{challenger} and {ghost} finish in a dead heat!"
        detail = f"The race at {GAMES[game].title} ended {score} to {ghost_score}."
        event_id = f"{RACE}-{story}"
        yield Event(event_id, RACE, time, headline, detail, (challenger, owner), game, score)


def _announcements(db: Database, since: float) -> Iterator[Event]:
    for number, time, text in reversed(announcements.since(db, since)):
        yield Event(f"{ANNOUNCEMENT}-{number}", ANNOUNCEMENT, time, "The sysop says:", text)
