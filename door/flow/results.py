"""After a game: the scoreboard, initials, and the coach."""

from door.flow.high_scores import watch
from door.screens.game_over import REVIEW, GameOver, Initials
from door.screens.picker import ScorePicker
from door.session.call import Call
from door.session.screen import Screen
from door.store import games, tables
from door.store.games import Snapshot
from door.store.tables import Period, Score, ScoreTable
from games.protocol import GameUI
from games.record import Recorder

_PLACES = 5


async def show_result(
    call: Call, recorder: Recorder, ui: GameUI, snapshot: Snapshot, excuse: str
) -> None:
    """`excuse` says why the score is not in the tables, if it is not."""
    daily = Period(snapshot.day, f"Daily, {snapshot.day}")
    period = daily if snapshot.daily else tables.periods(call.today).all_time

    async def scoreboard() -> tuple[GameOver, Score | None]:
        reading = call.read(tables.table, recorder.spec, period, _PLACES)
        top = await call.or_else(reading, ScoreTable(recorder.spec, period, []))
        placed = next((score for score in top.scores if score.token == snapshot.token), None)
        verdict = (
            f"That is number {placed.rank} in the table!" if placed else "Your score is stored."
        )
        return GameOver(
            call, recorder, ui, ScorePicker([top], snapshot.token), excuse or verdict
        ), placed

    screen, placed = await scoreboard()
    if placed and placed.initials:
        initials = await Initials(call, screen, placed.initials)
        await call.or_else(call.keep(games.set_initials, snapshot.token, initials), None)
        screen, _ = await scoreboard()
    coach: Screen[None] | None = None
    while choice := await screen:
        if isinstance(choice, Score):
            await watch(call, choice)
        elif choice == REVIEW:
            from door.screens.review import ReviewScreen  # late: fractions is slow to import
            from games.dice.coach import review

            coach = coach or ReviewScreen(call, review(recorder.record()))
            await coach
