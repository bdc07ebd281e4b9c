"""The daily challenge: today's deals, today's tables, yesterday's winners and streaks."""

from typing import NamedTuple

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import CYAN, GREY, LIGHT_GREEN, WHITE, YELLOW
from ansi_art.glyphs import safe_text
from ansi_art.widgets import button, key_line, key_regions, keycap, prose
from door.features.tables import queries as tables
from door.features.tables.picker import PICK_KEYS, TABLE_STEPS, ScorePicker
from door.features.tables.queries import Score, ScoreTable
from door.session.call import Call
from door.session.screen import Screen
from door.store import games
from door.store.dailies import Attempt, todays_attempts
from door.store.database import Database
from door.store.players import PlayerRef
from door.ui.day_end import how_long_the_day_lasts
from door.ui.layout import two_abreast
from door.ui.page import LEAVE_KEYS
from games.catalogue import GAMES
from games.spec import GameSpec
from games.words import listed, listed_within


class DailyNews(NamedTuple):
    day: str
    today: list[ScoreTable]
    yesterday: list[ScoreTable]
    streaks: list[tuple[str, int]]
    own_scores: dict[str, int | None]
    attempts: dict[str, Attempt]


def read_daily_news(db: Database, player: PlayerRef | None, day: str, length: int) -> DailyNews:
    periods = tables.periods(day)
    own_scores = {
        game: games.play_status(db, player, game, day).daily_score if player else None
        for game in GAMES
    }
    return DailyNews(
        day,
        tables.tables(db, [periods.today], length),
        tables.winners(db, tables.last_closed_daily(db, day)),
        tables.streaks(db, day, 3),
        own_scores,
        todays_attempts(db, player, day) if player else {},
    )


def _winners_of(table: ScoreTable) -> str:
    if not table.scores:
        return "nobody played"
    names = [safe_text(score.name) for score in table.scores]
    return f"{listed_within(names, 37)}, {table.scores[0].score}"


class ShowStanding:
    """The caller wants to see this month's standing."""


class Daily(Screen[GameSpec | Score | ShowStanding | None]):
    """Closes with a game to play, a score to watch, a request for the standing, or None."""

    is_list = True

    def __init__(self, call: Call, news: DailyNews) -> None:
        super().__init__(call)
        self._news, self._picker = news, ScorePicker(news.today)

    def press(self, key: str) -> None:
        chosen = [spec for spec in GAMES.values() if spec.key == key.upper()]
        if chosen or key.lower() in LEAVE_KEYS:
            self.close(chosen[0] if chosen else None)
        elif key in ("s", "S"):
            self.close(ShowStanding())
        elif key in TABLE_STEPS:
            if not self._picker.jump(TABLE_STEPS[key]):
                self._picker.enter_from(TABLE_STEPS[key])
        elif score := self._picker.press(key):
            self.close(score)

    def _attempt(self, spec: GameSpec) -> str:
        score = self._news.own_scores[spec.name]
        if self._news.attempts.get(spec.name) is Attempt.WAITING:
            return "waiting for you"
        return "one attempt" if score is None else f"you have {score}"

    def _winners(self) -> list[str]:
        return [f"{table.spec.title}: {_winners_of(table)}" for table in self._news.yesterday]

    def _streaks(self) -> str:
        runs = [f"{safe_text(name)[:14]} ({days})" for name, days in self._news.streaks]
        return ", ".join(runs) or "none yet: play each day to build one"

    def draw(self) -> Canvas:
        canvas = self.call.gallery.page("daily")
        lasts = how_long_the_day_lasts(self.call.clock)
        about = f"The same deal for everyone, {lasts}. [S] shows the month's standing."
        canvas.centre(5, prose(about, CYAN, YELLOW))
        canvas.regions += key_regions(about, 5)
        specs = list(GAMES.values())
        # More than two games need a second row of offers, and more rows for the winners.
        offers_top, winners_top, streaks_row = (7, 18, 20) if len(specs) <= 2 else (6, 17, 21)
        for spec, row, middle in two_abreast(specs, 19):
            played = self._news.own_scores[spec.name] is not None
            offer = keycap(spec.key, spec.colour) + cells(f" {spec.title}: ", WHITE)
            offer += cells(self._attempt(spec), GREY if played else LIGHT_GREEN)
            button(canvas, offers_top + row, offer, spec.key.lower(), middle)
        self._picker.draw(canvas, 9, 8)
        canvas.text(3, winners_top, "Winners on", YELLOW)
        canvas.text(3, winners_top + 1, self._news.yesterday[0].period.key, YELLOW)
        canvas.stamp(16, winners_top, [cells(line) for line in self._winners()])
        canvas.put(3, streaks_row, cells("Streaks      ", YELLOW) + cells(self._streaks()))
        keys = listed([f"[{spec.key}]" for spec in specs], "or")
        key_line(canvas, f"{keys} play today's deal  {PICK_KEYS}  [Enter] done")
        return canvas

    def describe(self) -> list[str]:
        today = self._picker.describe()
        winners = f"Winners on {self._news.yesterday[0].period.key}. " + ". ".join(self._winners())
        offers = [f"{spec.key}: {spec.title}, {self._attempt(spec)}" for spec in GAMES.values()]
        lines = [*today, winners, f"Streaks: {self._streaks()}", *offers, "S: The month's standing"]
        return [f"Daily challenge, {self._news.day}.", *lines, "Your choice, or Enter when done?"]
