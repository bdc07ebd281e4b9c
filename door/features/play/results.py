"""After a game: where it leaves the player, initials, the coach, and keeping a guest's score."""

from door.features.accounts.arrival import come_in
from door.features.league.flow import open_league
from door.features.play.allowance import may_keep_a_guests_game
from door.features.play.game_over import GameOver, Initials, Next, Scoreboard, read_scoreboard
from door.features.play.review import Review
from door.features.races.flow import watch_or_race
from door.features.runs.run import NOT_STORED_YET, Result
from door.features.sharing import results as sharing
from door.features.tables import queries as tables
from door.features.tables.queries import TOP_PLACES, Period, ScoreTable
from door.features.tables.screen import Pick
from door.session.call import Call
from door.store import dailies, games
from door.ui.page import ENTER
from door.ui.questions import BACK, Answer, Question, yes_or_no
from games.protocol import Mode
from games.words import counted


async def show_results(call: Call, result: Result | None) -> bool:
    """Return whether the player wants to play again."""
    if result is None:
        return False
    screen, review, has_asked = await _game_over(call, result), None, False
    while True:
        choice = await screen
        if choice in (Next.DONE, Next.AGAIN) and not has_asked:
            has_asked = True
            if (answer := await _ask_to_keep_place(call, screen, result)) == "q":
                continue
            choice = Next.KEEP if answer == ENTER else choice
        if isinstance(choice, Pick):
            await watch_or_race(call, choice)
        elif choice is Next.LEAGUE:
            await open_league(call)
        elif choice is Next.REVIEW:
            review = review or Review(call, result.recorder)
            await review
        elif choice is Next.KEEP:
            has_asked, result = True, await _keep_guests_score(call, result)
            screen = await _game_over(call, result)
        else:
            return choice is Next.AGAIN


async def _ask_to_keep_place(call: Call, screen: GameOver, result: Result) -> str:
    """A guest who has pressed Enter all game must not drop a place in the table with one more."""
    score = result.snapshot.score
    rank = 1 + sum(each.score > score for each in screen.scoreboard.top.scores)
    if not screen.can_be_kept or rank > TOP_PLACES:
        return "n"
    lines = [f"Your {counted(score, 'point', stress=True)} would be number [{rank}] in the table."]
    lines += "", yes_or_no(call, "Sign in, and keep that score?", "([Y]/[n])")
    answers = Answer(ENTER, "keep it", ("y", " ")), Answer("n", "let it go"), Answer("q", "", BACK)
    return await Question(call, lines, *answers)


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
    screen = GameOver(
        call, spec, result.ui, snapshot, scoreboard, result.why_unranked, is_leagues=is_leagues
    )
    screen.shares = await sharing.after_game(call, snapshot, result.ui)
    return screen


async def _keep_guests_score(call: Call, result: Result) -> Result:
    await come_in(call)
    if call.player is None:
        return result
    if not await may_keep_a_guests_game(call, call.player, result.recorder.spec):
        return result._replace(why_unranked="That game could not be ranked.")
    # It counts as ending now, so that it cannot enter a month or season that has closed since.
    kept = result.snapshot._replace(finished=call.clock.unix_time)
    storing = call.jobs.keep(games.write, call.player, call.number, kept)
    await call.or_else(storing, None)
    return result._replace(why_unranked=NOT_STORED_YET if storing.error else "")
