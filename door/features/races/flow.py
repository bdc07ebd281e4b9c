"""Racing the ghost of a finished game on its own deal, and telling its owner afterwards."""

from contextlib import suppress

from door.features.races import queries
from door.features.races.queries import Challenge, Run
from door.features.races.screens import RaceOver
from door.features.replays.flow import open_record, watch, watchable_record
from door.features.runs.opening import ensure_playable
from door.features.runs.run import GameRun, first_snapshot
from door.features.tables.queries import Score
from door.features.tables.screen import Pick
from door.session.call import Call
from door.store import races
from door.store.database import StoreError
from door.ui.blocks import Verbatim
from door.ui.page import ENTER
from door.ui.questions import BACK, GO_ON, Answer, Question
from games.catalogue import GAMES
from games.ghost import Ghost
from games.protocol import Mode
from games.record import Record, Recorder
from games.words import counted


async def watch_or_race(call: Call, pick: Pick[Score]) -> None:
    await (race if pick.to_race else watch)(call, pick.item)


async def race(call: Call, rival: Score) -> None:
    if await ensure_playable(call, GAMES[rival.game]) and (
        record := await open_record(call, rival)
    ):
        await race_record(call, rival, record, is_stored=True)


async def race_run(call: Call, run: Run) -> None:
    if not run.race_id:
        await race(call, run.score)
    elif await ensure_playable(call, GAMES[run.score.game]) and (
        record := await watchable_record(call, run.record)
    ):
        await race_record(call, run.score, record, is_stored=True, race_id=run.race_id)


async def race_record(
    call: Call, rival: Score, record: Record, *, is_stored: bool, race_id: int = 0
) -> None:
    """A result can be stored only if the rival's game is one of this board's."""
    spec = GAMES[rival.game]
    lines = [
        Verbatim(f"Race the ghost of {rival.name}: {counted(rival.score, 'point')}."),
        "",
        "You play the same deal. A race is in no table.",
    ]
    answers = Answer(ENTER, "race", also=(" ",)), Answer("q", "back", also=BACK)
    again = await Question(call, lines, *answers, art=spec.name) == ENTER
    while again:
        recorder = Recorder(spec, record.seed, record.start, record.rules)
        snapshot = first_snapshot(call, recorder, daily=False)
        run = GameRun(call, recorder, snapshot, unranked=Mode.RACE)
        result = await run.play(ghost=Ghost(rival.name, rival.score, record))
        assert result, "a game that is not stored cannot be left or taken over"
        if call.player and is_stored:
            outcome = snapshot.token, rival.id, recorder.game.score, call.clock.unix_time
            storing = call.jobs.keep(
                races.write, call.player, *outcome, result.snapshot.record, race_id
            )
            await call.or_else(storing, None)
        again = await RaceOver(call, recorder, result.ui, rival)


async def tell_of_races(call: Call) -> None:
    """If the store is busy, the results wait for the next call."""
    if call.player is None:
        return
    challenges: list[Challenge] = []
    with suppress(StoreError):
        challenges = await call.jobs.with_options(timeout=0).read(
            queries.untold, call.player, call.clock.today
        )
    for challenge in challenges:
        call.jobs.write(queries.mark_told, challenge)
        answers = [Answer("g", f"race their {challenge.run.label}")] if challenge.run else []
        if await Question(call, _told(challenge), *answers, GO_ON) == "g" and challenge.run:
            await race_run(call, challenge.run)


def _told(challenge: Challenge) -> list[str]:
    theirs, ours = challenge.score, challenge.ghost_score
    verdict = "They [won]" if theirs > ours else "They [lost]" if theirs < ours else "They [tied]"
    lines = [
        Verbatim(f"{challenge.name} raced your ghost at {GAMES[challenge.game].title}."),
        f"{verdict}, with {counted(theirs, 'point')} to your {ours}.",
    ]
    if challenge.earlier_races:
        lines.append(f"That came after {counted(challenge.earlier_races, 'earlier race')}.")
    if run := challenge.run:
        lines += "", f"Their {run.label} is {counted(run.score.score, 'point', stress=True)}."
    else:
        lines += "", "They have no game yet that you may race in return."
    return lines
