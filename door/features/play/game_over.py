"""The end of a game: its score, where that leaves the player, and the top five."""

from enum import Enum, auto
from typing import NamedTuple

from ansi_art.colours import CYAN, LIGHT_GREEN, YELLOW
from door.features.runs.final import final_score
from door.features.sharing.results import daily_line
from door.features.tables import careers
from door.features.tables import queries as tables
from door.features.tables.careers import Place
from door.features.tables.queries import TOP_PLACES, Period, Score, ScoreTable
from door.features.tables.rows import as_table
from door.features.tables.screen import Pick, pick_keys
from door.session.call import Call
from door.session.screen import Action, Ask, Field
from door.store.bests import ALL_TIME
from door.store.database import Database
from door.store.games import Snapshot
from door.store.players import PlayerRef
from door.ui.blocks import Block, Entry, Text, Verbatim
from door.ui.keys import Keys
from door.ui.page import ENTER, Body, Page
from door.ui.scrolling import Tables
from games.protocol import GameUI, Mode
from games.spec import GameSpec
from games.words import counted


class Next(Enum):
    DONE = auto()
    AGAIN = auto()
    REVIEW = auto()
    LEAGUE = auto()
    KEEP = auto()  # A guest wants to sign in and keep the score.


class Scoreboard(NamedTuple):
    top: ScoreTable
    place: Place | None


def read_scoreboard(
    db: Database, player: PlayerRef | None, spec: GameSpec, period: Period
) -> Scoreboard:
    if period.key == ALL_TIME:
        period = tables.running_season(db) or period
    top = tables.table(db, spec, period, TOP_PLACES)
    place = careers.own_place(db, player, spec, period.key) if player else None
    return Scoreboard(top, place)


class GameOver(Page[Next | Pick[Score]]):
    art, needs_wide = "gameover", False

    def __init__(
        self,
        call: Call,
        spec: GameSpec,
        ui: GameUI,
        game: Snapshot,
        scoreboard: Scoreboard,
        why_unranked: str,
        *,
        is_leagues: bool = False,
    ) -> None:
        super().__init__(call)
        self.scoreboard, self.shows = scoreboard, spec
        self._spec, self._ui, self._game, self._is_leagues = spec, ui, game, is_leagues
        self.can_be_kept = call.player is None and ui.mode is not Mode.PRACTICE and game.score > 0
        self._verdict = why_unranked or _verdict(game, scoreboard.place, is_leagues)
        if self.can_be_kept:
            keep = "Tap [Keep]" if self.is_touched else "Press [K]"
            self._verdict += f" {keep} to sign up or sign in, and keep this score."
        elif is_leagues and game.score > 0 and not (game.relaxed or why_unranked):
            self._verdict += " It also goes to the league" + (
                "." if self.is_touched else ": press [L]."
            )
        own = scoreboard.place.best if scoreboard.place else None
        self._tables = Tables[Score]([as_table(scoreboard.top, own)], lights_pick=False)
        if own:
            self._tables.pick(own)
        # An arrow beside a stranger's row would look like the player's, so it waits for a key.
        self._tables.shows_pick = own is not None

    def _line_to_share(self) -> str:
        """A terminal's text can be copied. The web page's picture cannot, and it has a button."""
        return daily_line(self._game, self._ui) if self._game.daily and not self.shares else ""

    def parts(self, message: Block) -> Body:
        return [
            final_score(self._spec, self._ui, self._game.score),
            message,
            Text(Verbatim(_standing(self.scoreboard.place, self._is_leagues)), CYAN),
            self._tables,
            Text(Verbatim(self._line_to_share())),
        ]

    def body(self) -> Body:
        return self.parts(Text(self._verdict, LIGHT_GREEN))

    def keys(self) -> Keys:
        offers = (
            (self.can_be_kept, "k", "keep", Next.KEEP),
            (not self._game.daily, "a", "play again", Next.AGAIN),
            (self._is_leagues, "l", "league", Next.LEAGUE),
            (self._spec.coach, "r", "review", Next.REVIEW),
        )
        return [
            *(
                Action(key, label, self.closing(then))
                for is_on, key, label, then in offers
                if is_on
            ),
            *pick_keys(self._tables, self.close),
            self.leave(Next.DONE, "go on"),
        ]


def _verdict(game: Snapshot, place: Place | None, is_leagues: bool) -> str:
    if game.score <= 0:
        return "A score of 0 takes no place."
    if place and place.best.token == game.token:
        where = "on this board" if is_leagues else "in the table"
        where = "in the relaxed table" if game.relaxed else where
        return f"That is number {place.best.rank} {where}!"
    return "Your score is stored."


def _standing(place: Place | None, is_leagues: bool) -> str:
    if place is None:
        return ""
    best = place.best
    if place.next_up is None:
        gap = "Nobody here is ahead." if is_leagues else "Nobody is ahead."
    else:
        name, score = place.next_up
        gap = f"{name} is {counted(score - best.score, 'point')} ahead."
    return f"Your rank: {best.rank}. Your best: {best.score}. {gap}"


class Initials(Page[str]):
    """Asks for them over the game-over screen."""

    art, needs_wide = "gameover", False
    field: Field

    def __init__(self, call: Call, backdrop: GameOver, default: str) -> None:
        super().__init__(call)
        self._backdrop, self._default, self.shows = backdrop, default, backdrop.shows
        self.field = Field(3, capitals=True)

    def body(self) -> Body:
        entry = Entry("You are in the top five! Your initials", self.field, YELLOW)
        return self._backdrop.parts(entry)

    def actions(self) -> list[Action]:
        return [each for each in self.keys() if isinstance(each, Action)]  # The table's are not.

    def keys(self) -> Keys:
        initials = self.field.text.strip() or self._default
        return [
            "Type up to three characters",
            Action(ENTER, f"keeps {initials}", self.closing(initials), button=f"keep {initials}"),
            Action("esc", "", self.closing(self._default)),
        ]

    def question(self) -> Ask:
        return Ask("Your initials", ["You are in the top five! Type up to three characters."])

    def describe(self) -> list[str]:
        return [f"Game over. Your initials, or Enter for {self._default}: {self.field.text}"]
