"""The end of a game: its score, where that leaves the player, and the top five."""

from enum import Enum, auto
from typing import NamedTuple

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import CYAN, GREY, LIGHT_GREEN, WHITE, YELLOW
from ansi_art.glyphs import safe_text
from ansi_art.widgets import big_number, centre_sprite, key_line, panel
from door.screens.page import LEAVE_KEYS, keys_as_plain_text
from door.screens.picker import PICK_KEYS, ScorePicker
from door.session.call import Call
from door.session.screen import Screen
from door.store import careers, tables
from door.store.bests import ALL_TIME
from door.store.careers import Place
from door.store.database import Database
from door.store.games import Snapshot
from door.store.players import PlayerRef
from door.store.tables import TOP_PLACES, Period, Score, ScoreTable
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


def draw_final_score(call: Call, spec: GameSpec, ui: GameUI, score: int) -> Canvas:
    """Draw the screen down to row 12."""
    canvas = call.gallery.page("gameover")
    panel(canvas, 3, 6, 40, 7, f"Game over: {spec.title}")
    centre_sprite(canvas, 8, big_number(score, (WHITE, YELLOW, YELLOW)), 23)
    canvas.centre(11, cells(f"Score {score}", WHITE), 23)
    panel(canvas, 44, 6, 32, 7)
    tally = ui.tally()[:5]
    for y, (label, figure) in enumerate(tally, 7 + (5 - len(tally)) // 2):
        canvas.text(47, y, label, GREY)
        canvas.right(72, y, cells(str(figure), WHITE))
    return canvas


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
