"""After a game: where it leaves the player, initials, the coach, and keeping a guest's score."""

from door.features.accounts.arrival import arrive
from door.features.accounts.sign_in import sign_in
from door.features.league.flow import open_league
from door.features.play.allowance import may_keep_a_guests_game
from door.features.play.game_over import Choice, GameOver, Initials, Scoreboard, read_scoreboard
from door.features.play.review import Review
from door.features.races.flow import watch_or_race
from door.features.runs.run import NOT_STORED_YET, Result
from door.features.tables import queries as tables
from door.features.tables.queries import Period, Score, ScoreTable
from door.session.call import Call
from door.store import dailies, games
from games.protocol import Mode


async def show_results(call: Call, result: Result | None) -> bool:
    """Return whether the player wants to play again."""
    if result is None:
        return False
    screen, review = await _game_over(call, result), None
    while (choice := await screen) not in (Choice.DONE, Choice.AGAIN):
        if isinstance(choice, Score):
            await watch_or_race(call, choice)
        elif choice is Choice.LEAGUE:
            await open_league(call)
        elif choice is Choice.REVIEW:
            review = review or Review(call, result.recorder)
            await review
        else:
            result = await _keep_guests_score(call, result)
            screen = await _game_over(call, result)
    return choice is Choice.AGAIN


async def _game_over(call: Call, result: Result) -> GameOver:
    """It first asks for initials, if the game has earned a place among the top five."""
    token = result.snapshot.token
    screen = await _make_screen(call, result)
    place = screen.scoreboard.place
    if place and place.best.token == token and place.best.has_initials:
        initials = await Initials(call, screen, place.best.initials)
        await call.or_else(call.jobs.keep(games.set_initials, token, initials), None)
        screen = await _make_screen(call, result)
    return screen


async def _make_screen(call: Call, result: Result) -> GameOver:
    snapshot, spec, periods = (
        result.snapshot,
        result.recorder.spec,
        tables.periods(call.clock.today),
    )
    if snapshot.relaxed and result.ui.mode is not Mode.PRACTICE:
        period = periods.relaxed
    elif snapshot.daily:
        period = Period(snapshot.day, f"Daily, {snapshot.day}")
    else:
        period = periods.all_time
    reading = call.jobs.read(read_scoreboard, call.player, spec, period)
    scoreboard = await call.or_else(reading, Scoreboard(ScoreTable(spec, period, []), None))
    is_leagues = False
    if snapshot.daily and not reading.error:
        deal = await call.or_else(call.jobs.read(dailies.deal_for, spec.name, snapshot.day), None)
        is_leagues = deal is not None and deal.is_leagues
    return GameOver(
        call, spec, result.ui, snapshot, scoreboard, result.why_unranked, is_leagues=is_leagues
    )


async def _keep_guests_score(call: Call, result: Result) -> Result:
    await sign_in(call)
    await arrive(call, chose_display=call.terminal.options.plain)
    if call.player is None:
        return result
    if not await may_keep_a_guests_game(call, call.player, result.recorder.spec):
        return result._replace(why_unranked="That game could not be ranked.")
    # It counts as ending now, so that it cannot enter a month or season that has closed since.
    kept = result.snapshot._replace(finished=call.clock.unix_time)
    storing = call.jobs.keep(games.write, call.player, call.number, kept)
    await call.or_else(storing, None)
    return result._replace(why_unranked=NOT_STORED_YET if storing.error else "")
