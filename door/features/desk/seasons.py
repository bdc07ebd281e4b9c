"""Opening and closing seasons, now or on a date."""

from datetime import date
from functools import partial

from door.board import time_zone
from door.features.champions import changes
from door.features.champions.plans import checked_day, checked_name, describe
from door.features.desk.desk import Desk, Offer, Sheet
from door.store import seasons
from door.store.seasons import Plan, Season
from door.ui.blocks import Labelled
from door.ui.finder import Finder, Item
from door.ui.table import Column
from door.ui.writing import ask

_NOW = "now"
_PLANS_SHOWN = 2


async def show(desk: Desk) -> None:
    async def page() -> Sheet:
        every, plans = await desk.read(lambda db: (seasons.every_season(db), seasons.plans(db)))
        running = "No season."
        if every and every[0].closed is None:
            running = f'"{every[0].name}", since {time_zone.day_of(every[0].opened)}.'
        facts = [Labelled("Running", [running])]
        offers = [
            Offer("o", "Open one", partial(_open, desk)),
            Offer("c", "Close one", partial(_close, desk)),
            Offer("h", "History", partial(_history, desk, every)),
        ]
        if plans:
            more = [f"And {len(plans) - _PLANS_SHOWN} more"] * (len(plans) > _PLANS_SHOWN)
            facts.append(Labelled("Planned", [*map(describe, plans[:_PLANS_SHOWN]), *more]))
            offers.append(Offer("p", "Plans", partial(_plans, desk, plans)))
        return Sheet(desk.call, "Seasons", facts, offers)

    await desk.keep_showing(page)


async def _ask_when(desk: Desk, title: str, label: str) -> date | str | None:
    def checked(typed: str) -> date | str:
        return _NOW if typed.lower() == _NOW else checked_day(typed)

    lines = [f"Type now, or a date. Today is {time_zone.day_of(desk.call.clock.unix_time)}."]
    return await ask(desk.call, title, lines, label, checked)


async def _open(desk: Desk) -> None:
    title, lines = "Open a season", ["When it opens, it closes any that is running."]
    if not (name := await ask(desk.call, title, lines, "Name", checked_name)):
        return
    when = await _ask_when(desk, title, "First day")
    if isinstance(when, date) and when != time_zone.day_of(desk.call.clock.unix_time):
        await desk.carry_out(changes.plan(when, name))
    elif when:
        await desk.carry_out(await desk.read(changes.open_now, name))


async def _close(desk: Desk) -> None:
    if isinstance(when := await _ask_when(desk, "Close a season", "Last day"), date):
        await desk.carry_out(changes.plan(when, None))
    elif when:
        await desk.carry_out(await desk.read(changes.close_now))


async def _plans(desk: Desk, plans: list[Plan]) -> None:
    items = [Item.of(p, f"{'Open' if p.opens else 'Close'} {p.name}", p.day) for p in plans]
    if plan := await Finder(desk.call, "Plans", [Column("Day", 11)], items, verb="cancel"):
        await desk.carry_out(changes.cancel(plan))


async def _history(desk: Desk, every: list[Season]) -> None:
    items = [Item.of(s, s.name, time_zone.day_of(s.opened), s.last_day or "running") for s in every]
    await Finder(desk.call, "Seasons", [Column("Opened", 11), Column("Closed", 12)], items, verb="")
