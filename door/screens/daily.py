"""The daily challenge: today's two deals, today's tables, yesterday's winners and streaks."""

from typing import NamedTuple

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import BLUE, CYAN, GREY, LIGHT_GREEN, RED, WHITE, YELLOW
from ansi_art.glyphs import safe_text
from ansi_art.widgets import key_line, keycap
from door.names import Identity
from door.screens.page import LEAVE_KEYS
from door.screens.picker import PICK_KEYS, ScorePicker
from door.session.call import Call
from door.session.screen import Screen
from door.store import games, tables
from door.store.database import Database
from door.store.tables import Score, ScoreTable
from games.catalogue import GAMES, GameSpec


class DailyNews(NamedTuple):
    day: str
    today: list[ScoreTable]
    yesterday: list[ScoreTable]
    streaks: list[tuple[str, int]]
    own_scores: dict[str, int | None]


def read_daily_news(db: Database, identity: Identity | None, day: str, length: int) -> DailyNews:
    periods = tables.periods(day)
    return DailyNews(
        day,
        tables.tables(db, [periods.today], length),
        tables.tables(db, [periods.yesterday], 1),
        tables.streaks(db, day, 3),
        {
            name: games.play_status(db, identity, name, day).daily_score if identity else None
            for name in GAMES
        },
    )


class Daily(Screen[GameSpec | Score | None]):
    """Closes with a game to play, a score to watch, or None."""

    def __init__(self, call: Call, news: DailyNews) -> None:
        super().__init__(call)
        self._news, self._picker = news, ScorePicker(news.today)

    def press(self, key: str) -> None:
        chosen = [spec for spec in GAMES.values() if spec.key == key.upper()]
        if chosen or key.lower() in LEAVE_KEYS:
            self.close(chosen[0] if chosen else None)
        elif score := self._picker.press(key):
            self.close(score)

    def _attempt(self, spec: GameSpec) -> str:
        score = self._news.own_scores[spec.name]
        return "one attempt" if score is None else f"you have {score}"

    def _winners(self) -> list[str]:
        return [
            f"{table.spec.title}: "
            + (
                f"{safe_text(table.scores[0].name)[:30]}, {table.scores[0].score}"
                if table.scores
                else "nobody played"
            )
            for table in self._news.yesterday
        ]

    def _streaks(self) -> str:
        runs = [f"{safe_text(name)[:14]} ({days})" for name, days in self._news.streaks]
        return ", ".join(runs) or "none yet: play each day to build one"

    def draw(self) -> Canvas:
        canvas = self.call.draw_options.gallery.page("daily")
        canvas.centre(5, cells("The same deal for everyone, until midnight", CYAN))
        for spec, middle, colour in zip(GAMES.values(), (20, 58), (RED, BLUE), strict=True):
            played = self._news.own_scores[spec.name] is not None
            offer = cells(f" {spec.title}: ", WHITE) + cells(
                self._attempt(spec), GREY if played else LIGHT_GREEN
            )
            canvas.centre(7, keycap(spec.key, colour) + offer, middle)
        self._picker.draw(canvas, 9, 3)
        canvas.text(3, 18, "Winners on", YELLOW)
        canvas.text(3, 19, self._news.yesterday[0].period.key, YELLOW)
        canvas.stamp(16, 18, [cells(line) for line in self._winners()])
        canvas.put(3, 20, cells("Streaks      ", YELLOW) + cells(self._streaks()))
        key_line(canvas, f"[D] or [R] play today's deal  {PICK_KEYS}  [Enter] done")
        return canvas

    def describe(self) -> list[str]:
        today = self._picker.describe()
        winners = f"Winners on {self._news.yesterday[0].period.key}. " + ". ".join(self._winners())
        offers = [f"{spec.key}: {spec.title}, {self._attempt(spec)}" for spec in GAMES.values()]
        lines = [*today, winners, f"Streaks: {self._streaks()}", *offers]
        return [f"Daily challenge, {self._news.day}.", *lines, "Your choice, or Enter when done?"]
