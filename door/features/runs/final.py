"""How a game ended: its last position, and its score."""

from ansi_art.canvas import Canvas
from ansi_art.colours import WHITE, YELLOW
from door.features.runs.screen import next_frame
from door.session.call import Call
from door.ui.blocks import Beside, BigNumber, Block, Figures, Panel, Spare, Spoken, Text, Unspoken
from door.ui.keys import Keys
from door.ui.page import Page
from door.ui.questions import BACK
from games.protocol import GameUI
from games.spec import GameSpec


class FinalPosition(Page[None]):
    """It is shown once the score is stored."""

    def __init__(self, call: Call, spec: GameSpec, ui: GameUI) -> None:
        super().__init__(call)
        self._ui, self.shows = ui, spec
        call.play_sounds(*ui.take_cues())

    def picture(self) -> Canvas:
        canvas = self._ui.draw(self.call.clock.now)
        canvas.regions = (*self._ui.click_regions(), *canvas.regions)
        return canvas

    def keys(self) -> Keys:
        # Space does not go on, or a player who is still dropping tiles would miss the screen.
        return [self.leave(None, "go on")._replace(also=BACK)]

    def next_tick(self) -> int | None:
        return next_frame(self._ui, self.call.clock.now)

    def describe(self) -> list[str]:
        return self._ui.describe() or ["Press Enter."]


def final_score(spec: GameSpec, ui: GameUI, score: int) -> Block:
    figure = BigNumber(score, YELLOW), Unspoken(Text(f"Score {score}", WHITE))
    said = Spoken(f"Game over. Score {score}.")
    total = Panel(said, *figure, width=40, height=7, title=f"Game over: {spec.title}")
    tally = Unspoken(Spare(Panel(Figures(ui.tally()[:5]), width=32, height=7)))
    return Beside((40, total), (32, tally))
