"""The daily challenge: today's deals, today's tables, yesterday's winners and streaks."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Literal, NamedTuple

from ansi_art.colours import CYAN, GREY, LIGHT_GREEN, WHITE
from door.features.tables import queries as tables
from door.features.tables.queries import Score, ScoreTable
from door.features.tables.screen import Pick, pick_keys, with_own_rows
from door.session.buttons import Button
from door.session.call import Call
from door.session.screen import Action
from door.store import games
from door.store.dailies import Attempt, todays_attempts
from door.store.database import Database
from door.store.players import PlayerRef
from door.ui.blocks import Gap, Labelled, Spare, Text
from door.ui.choices import Choice, Choices
from door.ui.day_end import how_long_the_day_lasts
from door.ui.keys import Keys
from door.ui.page import Body, Page
from door.ui.scrolling import Tables
from door.ui.table import Table
from games.catalogue import FEW, GAMES
from games.spec import GameSpec
from games.words import listed_within


class DailyFacts(NamedTuple):
    day: str
    today: list[Table]
    yesterday: list[ScoreTable]
    streaks: list[tuple[str, int]]
    own_scores: dict[str, int | None]
    attempts: dict[str, Attempt]


def read_daily_facts(db: Database, player: PlayerRef | None, day: str, length: int) -> DailyFacts:
    periods = tables.periods(day)
    own_scores = {
        game: games.play_status(db, player, game, day).daily_score if player else None
        for game in GAMES
    }
    return DailyFacts(
        day,
        with_own_rows(db, player, tables.tables(db, [periods.today], length)),
        tables.winners(db, tables.last_closed_daily(db, day)),
        tables.streaks(db, day, 3),
        own_scores,
        todays_attempts(db, player, day) if player else {},
    )


def _winners_of(table: ScoreTable) -> str:
    if not table.scores:
        return "nobody played"
    names = [score.name for score in table.scores]
    return f"{listed_within(names, 37)}, {table.scores[0].score}"


class Daily(Page[GameSpec | Pick[Score] | Literal["standing"] | None]):
    """Closes with a game to play, or one to watch or race."""

    art = "daily"

    def __init__(self, call: Call, facts: DailyFacts, shares: Sequence[Button] = ()) -> None:
        super().__init__(call)
        self._facts, self.shares = facts, shares
        self.title = f"Daily challenge, {facts.day}."
        playable = (index for index, spec in enumerate(GAMES.values()) if self._can_play(spec))
        self._show(next(playable, 0) // FEW)

    def _can_play(self, spec: GameSpec) -> bool:
        is_waiting = self._facts.attempts.get(spec.name) is Attempt.WAITING
        return is_waiting or self._facts.own_scores[spec.name] is None

    @property
    def _pages(self) -> int:
        return ceil(len(GAMES) / FEW)

    def _show(self, page: int) -> None:
        """A page has a few games, with their tables and winners."""
        self._page = page % self._pages
        self._part = slice(self._page * FEW, (self._page + 1) * FEW)
        self._specs = list(GAMES.values())[self._part]
        self._tables = Tables[Score](self._facts.today[self._part])
        self.commonest = [spec.key.lower() for spec in self._specs]

    def _offer(self, spec: GameSpec) -> Choice:
        score = self._facts.own_scores[spec.name]
        state = "one attempt" if score is None else f"you have {score}"
        button = "" if score is None else None
        if self._facts.attempts.get(spec.name) is Attempt.WAITING:
            state, button = "waiting for you", ""
        action = Action(spec.key.lower(), spec.title, self.closing(spec), button=button)
        return Choice(action, state, spec.colour, WHITE, LIGHT_GREEN if score is None else GREY)

    def _next_table(self, step: int) -> None:
        if not self._tables.jump(step):
            self._show(self._page + step)
            self._tables.enter_from(step)

    def body(self) -> Body:
        facts = self._facts
        winners = [
            f"{table.spec.title}: {_winners_of(table)}" for table in facts.yesterday[self._part]
        ]
        runs = ", ".join(f"{name} ({days})" for name, days in facts.streaks)
        return [
            Text(f"The same deal for everyone, {how_long_the_day_lasts(self.call.clock)}.", CYAN),
            Gap(),
            Choices([*map(self._offer, self._specs)], across=2),
            Gap(),
            self._tables,
            Spare(Gap(), Labelled(f"Winners on {facts.yesterday[0].period.key}", winners)),
            Spare(Labelled("Streaks", [runs or "none yet: play each day to build one"]), Gap()),
        ]

    def keys(self) -> Keys:
        turning = Action(
            "n", f"more games ({self._page + 1}/{self._pages})", partial(self._show, self._page + 1)
        )
        out_of_view = (spec for spec in GAMES.values() if spec not in self._specs)
        return [
            *([turning] if self._pages > 1 else []),
            *(self._offer(spec).action._replace(label="") for spec in out_of_view),
            Action("s", "month's standing", self.closing("standing")),
            Action("left", "", partial(self._next_table, -1)),
            Action("right", "", partial(self._next_table, 1), also=("tab",)),
            *pick_keys(self._tables, self.close),
            self.leave(None),
        ]
