"""The end of a race, and a player's wins and losses against each rival."""

from ansi_art.canvas import WIDTH, cells
from ansi_art.colours import BLUE, GREEN, GREY, RED, WHITE, YELLOW
from ansi_art.widgets import fitted, meter
from door.features.races.queries import Rival
from door.features.runs.final import final_score
from door.features.tables.queries import Score
from door.session.call import Call
from door.session.screen import Action
from door.ui.blocks import ANY, Block, Gap, Picture, Ribbon
from door.ui.keys import Keys
from door.ui.page import Body, Page
from door.ui.table import Column, Row, Table
from games.protocol import GameUI
from games.record import Recorder
from games.words import counted


class RaceOver(Page[bool]):
    """Closes with whether the player wants to race again."""

    art = "gameover"

    def __init__(self, call: Call, recorder: Recorder, ui: GameUI, rival: Score) -> None:
        super().__init__(call)
        self._spec, self._ui, self._score = recorder.spec, ui, recorder.game.score
        self._lead = self._score - rival.score
        self._runners = [("You", self._score), (rival.name, rival.score)]

    def _verdict(self) -> Block:
        if self._lead == 0:
            return Ribbon("The race is a dead heat.", BLUE, 49)
        margin = counted(abs(self._lead), "point")
        if self._lead > 0:
            return Ribbon(f"You win the race by {margin}!", GREEN, 49)
        return Ribbon(f"You lose by {margin}.", RED, 49)

    def _meters(self, width: int) -> list[bytes]:
        highest, rows = max(1, *(score for _, score in self._runners)), list[bytes]()
        for name, score in self._runners:
            ink = YELLOW if score == highest else GREY
            bar = meter(score, highest, 31, ink) + cells(f" {score}", ink)
            if width < WIDTH:
                rows += cells(name, WHITE), bar
            else:
                rows += b"", fitted(f"{name} ", 35, WHITE, align=">") + bar
        return rows

    def body(self) -> Body:
        words = [f"{name}: {counted(score, 'point')}." for name, score in self._runners]
        score = final_score(self._spec, self._ui, self._score)
        return score, Gap(), self._verdict(), Gap(), Picture(self._meters, words), Gap(ANY)

    def keys(self) -> Keys:
        return Action("a", "race again", self.closing(True)), self.leave(False, "go on")


def rivals_summary(rivals: list[Rival]) -> str:
    if not rivals:
        return "No races yet. Any high score can be raced."
    return f"Races: {sum(r.won for r in rivals)} won, {sum(r.lost for r in rivals)} lost."


def rivals_table(rivals: list[Rival]) -> Table:
    rows = [
        Row(
            0,
            name,
            [f"{won}-{lost}", tied],
            f"Against {name}: {won} won, {lost} lost, {tied} tied.",
        )
        for name, won, lost, tied in rivals
    ]
    return Table(
        "Races against each rival", BLUE, (Column("Won-lost", 10), Column("Tied", 8)), rows
    )
