"""The end of a game: its score, where that leaves the player, and the top five."""

from enum import Enum, auto
from typing import NamedTuple

from ansi_art.canvas import WIDTH, Canvas, cells
from ansi_art.colours import CYAN, LIGHT_GREEN, WHITE, YELLOW
from ansi_art.glyphs import safe_text
from ansi_art.widgets import KEY_ROW, button, key_line
from door.features.runs.final import draw_final_score
from door.features.tables import careers
from door.features.tables import queries as tables
from door.features.tables.careers import Place
from door.features.tables.picker import PICK_KEYS, ScorePicker
from door.features.tables.queries import TOP_PLACES, Period, Score, ScoreTable
from door.session.call import Call
from door.session.screen import Field, Screen
from door.store.bests import ALL_TIME
from door.store.database import Database
from door.store.games import Snapshot
from door.store.players import PlayerRef
from door.ui.field import field
from door.ui.page import LEAVE_KEYS, keys_as_plain_text
from games.protocol import GameUI, Mode
from games.spec import GameSpec
from games.words import counted


class Choice(Enum):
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
    """A player who is not in the top five takes its last row, so that they always see their own."""
    if period.key == ALL_TIME:
        period = tables.running_season(db) or period
    top = tables.table(db, spec, period, TOP_PLACES)
    place = careers.own_place(db, player, spec, period.key) if player else None
    if place and all(score.id != place.best.id for score in top.scores):
        top = top._replace(scores=[*top.scores[: TOP_PLACES - 1], place.best])
    return Scoreboard(top, place)


class GameOver(Screen[Choice | Score]):
    """Closes with a choice, or with a score to watch."""

    is_list = True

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
        self.scoreboard = scoreboard
        self._spec, self._ui, self._game = spec, ui, game
        self._verdict = why_unranked or _verdict(game, scoreboard.place, is_leagues)
        self._standing = _standing(scoreboard.place, is_leagues)
        own_row = scoreboard.place.best if scoreboard.place else None
        self._picker = ScorePicker([scoreboard.top], own_row=own_row, highlights_pick=False)
        self._choices: dict[str, tuple[Choice, str]] = {}
        if call.player is None and ui.mode is not Mode.PRACTICE and game.score > 0:
            self._choices["K"] = Choice.KEEP, "keep"
            self._verdict += " Press K to sign up or sign in, and keep this score."
        if not game.daily:
            self._choices["A"] = Choice.AGAIN, "play again"
        if is_leagues:
            self._choices["L"] = Choice.LEAGUE, "league"
            if game.score > 0 and not (game.relaxed or why_unranked):
                self._verdict += " It also goes to the league: press L."
        if spec.coach:
            self._choices["R"] = Choice.REVIEW, "review"

    def press(self, key: str) -> None:
        if key.lower() in LEAVE_KEYS:
            self.close(Choice.DONE)
        elif key.upper() in self._choices:
            self.close(self._choices[key.upper()][0])
        elif score := self._picker.press(key):
            self.close(score)

    def _keys(self) -> str:
        return "".join(f"[{key}] {label}  " for key, (_, label) in self._choices.items())

    def _line_to_share(self) -> str:
        if not self._game.daily:
            return ""
        line = f"{self._spec.title} daily {self._game.day}: {counted(self._game.score, 'point')}"
        details = [self._ui.highlight(), "relaxed" if self._game.relaxed else ""]
        return f"{line} ({', '.join(filter(None, details))})" if any(details) else line

    def draw(self) -> Canvas:
        canvas = draw_final_score(self.call, self._spec, self._ui, self._game.score)
        canvas.centre(13, cells(self._verdict, LIGHT_GREEN))
        canvas.centre(14, cells(self._standing, CYAN))
        self._picker.draw(canvas, 15, 6)
        canvas.centre(21, cells(self._line_to_share(), WHITE))
        key_line(canvas, f"{self._keys()}{PICK_KEYS}  [Enter] go on")
        return canvas

    def describe(self) -> list[str]:
        return [
            f"Game over. Score {self._game.score}.",
            self._verdict,
            self._standing,
            *self._picker.describe(),
            self._line_to_share(),
            keys_as_plain_text(f"{self._keys()}[Enter] go on"),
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
        gap = f"{safe_text(name)[:22]} is {counted(score - best.score, 'point')} ahead."
    return f"Your rank: {best.rank}. Your best: {best.score}. {gap}"


_ROW = 13


class Initials(Screen[str]):
    field: Field

    def __init__(self, call: Call, backdrop: GameOver, default: str) -> None:
        super().__init__(call)
        self._backdrop, self._default = backdrop, default
        self.field = Field(3, capitals=True)

    @property
    def _initials(self) -> str:
        return self.field.text.strip() or self._default

    def press(self, key: str) -> None:
        if key == "enter":
            self.close(self._initials)
        elif key == "esc":
            self.close(self._default)
        self.field.press(key)

    def draw(self) -> Canvas:
        canvas = Canvas(self._backdrop.draw().rows)  # The backdrop's regions are left behind.
        canvas.fill(0, _ROW, WIDTH, 1)
        question = cells("You are in the top five! Your initials: ", YELLOW)
        canvas.centre(_ROW, question + field(self.field.text, 4))
        # The line of keys is drawn by hand, because the initials could be brackets.
        key_line(canvas, "")
        keys = cells("Type up to three characters  ", CYAN) + cells("Enter", YELLOW)
        button(canvas, KEY_ROW, keys + cells(f" keeps {self._initials}", CYAN), "enter")
        return canvas

    def describe(self) -> list[str]:
        return [f"Game over. Your initials, or Enter for {self._default}: {self.field.text}"]
