"""After a game: the top five, initials, and the coach."""

from door.flow.high_scores import watch
from door.screens.game_over import REVIEW, GameOver
from door.screens.initials import Initials
from door.screens.picker import ScorePicker
from door.screens.review import Review
from door.session.call import Call
from door.store import games, tables
from door.store.games import Snapshot
from door.store.tables import Period, Score, ScoreTable
from games.protocol import GameUI
from games.record import Recorder

_PLACES = 5


async def show_results(
    call: Call, recorder: Recorder, ui: GameUI, snapshot: Snapshot, why_unranked: str
) -> None:
    daily = Period(snapshot.day, f"Daily, {snapshot.day}")
    period = daily if snapshot.daily else tables.periods(call.clock.today).all_time

    async def scoreboard() -> tuple[GameOver, Score | None]:
        reading = call.jobs.read(tables.table, recorder.spec, period, _PLACES)
        top = await call.or_else(reading, ScoreTable(recorder.spec, period, []))
        placed = next((score for score in top.scores if score.token == snapshot.token), None)
        verdict = (
            f"That is number {placed.rank} in the table!" if placed else "Your score is stored."
        )
        picker = ScorePicker([top], snapshot.token)
        return GameOver(call, recorder, ui, picker, why_unranked or verdict), placed

    screen, placed = await scoreboard()
    if placed and placed.initials:
        initials = await Initials(call, screen, placed.initials)
        await call.or_else(call.jobs.keep(games.set_initials, snapshot.token, initials), None)
        screen, _ = await scoreboard()
    review: Review | None = None
    while choice := await screen:
        if isinstance(choice, Score):
            await watch(call, choice)
        elif choice == REVIEW:
            review = review or Review(call, recorder)
            await review
