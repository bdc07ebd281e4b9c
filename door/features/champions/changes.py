"""Opening and closing seasons, from the command or from the desk."""

from datetime import date

from ansi_art.export import other_spellings
from door.board.errors import RampdoorError
from door.console.sysop import Change, Done, Sysop
from door.features.champions import plans
from door.features.tables.queries import of_season, winners
from door.store import seasons
from door.store.database import Database
from door.store.seasons import Plan, Season
from games.words import counted, listed


def open_now(db: Database, name: str) -> Change:
    running = seasons.running(db)

    def make(sysop: Sysop) -> Done:
        with sysop.writing() as db:
            plans.open_now(db, name, running, sysop.clock())
            closed = _closed(db, running) if running else []
        sysop.log(f"season {name}")
        opened = f'Opened the season "{name}". Games that begin from now on count in it.'
        return Done([*closed, opened], other_spellings(name))

    if running is None:
        return Change("", make)
    question = f'Close the season "{running.name}" and open "{name}"? No score is deleted.'
    return Change(question, make)


def close_now(db: Database) -> Change:
    if (running := seasons.running(db)) is None:
        raise RampdoorError("no season is running")

    def make(sysop: Sysop) -> Done:
        with sysop.writing() as db:
            plans.close_now(db, running, sysop.clock())
            closed = _closed(db, running)
        sysop.log("season --end")
        return Done(closed)

    return Change(f'Close the season "{running.name}"? No score is deleted.', make)


def _closed(db: Database, season: Season) -> list[str]:
    lines = [f'Closed the season "{season.name}".']
    for spec, _, scores in winners(db, of_season(season)):
        if scores:
            names, points = listed([s.name for s in scores]), counted(scores[0].score, "point")
            lines.append(f"  {spec.title}: won by {names}, with {points}")
        else:
            lines.append(f"  {spec.title}: no winner")
    return lines


def plan(day: date, name: str | None) -> Change:
    """With a name, that season's first day. With None, a last day."""

    def make(sysop: Sysop) -> Done:
        with sysop.writing() as db:
            if name is None:
                made = plans.plan_closing(db, day, sysop.clock())
            else:
                made = plans.plan_opening(db, name, day, sysop.clock())
        sysop.log(f"season: planned that {plans.describe(made)}")
        said = f"{plans.describe(made)}. `rampdoor season --cancel {made.id}` calls that off."
        return Done([said], other_spellings(name or ""))

    return Change("", make)


def cancel(planned: Plan) -> Change:
    def make(sysop: Sysop) -> Done:
        with sysop.writing() as db:
            plans.cancel(db, planned.id)
        sysop.log(f"season: cancelled that {plans.describe(planned)}")
        return Done([f"Cancelled plan {planned.id}."])

    return Change(f"{plans.describe(planned)}. Cancel that?", make)
