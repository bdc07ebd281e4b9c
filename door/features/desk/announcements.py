"""Writing, changing and withdrawing announcements."""

from functools import partial

from door.board import time_zone
from door.features.desk.desk import Chore, Desk, Offer, Sheet
from door.features.news import announcements, changes
from door.features.news.announcements import MAX_LENGTH, Announcement
from door.ui.blocks import Labelled, Verbatim
from door.ui.finder import Finder, Item
from door.ui.questions import offer
from door.ui.table import Column
from door.ui.writing import ask


async def show(desk: Desk) -> None:
    async def page() -> Finder[Chore]:
        items = [Item[Chore].of(partial(_write, desk), "Write a new one", "")]
        for each in reversed(await desk.read(announcements.kept)):
            day = time_zone.day_of(each.time)
            items.append(Item.of(partial(_open, desk, each), each.text, day))
        return Finder(desk.call, "Announcements", [Column("Date", 11)], items)

    await desk.keep_showing(page)


async def _ask_for_text(desk: Desk, old: str = "") -> str | None:
    lines = [f"Up to {MAX_LENGTH} characters."]
    return await ask(
        desk.call, "Announcement", lines, "Text", announcements.cleaned, text=old, is_long=True
    )


async def _write(desk: Desk) -> None:
    text = ""
    while text := await _ask_for_text(desk, text) or "":
        if await offer(desk.call, [Verbatim(text)], "Announce it?", "announce", "change it"):
            await desk.carry_out(changes.announce(text))
            return


async def _open(desk: Desk, old: Announcement) -> None:
    async def change() -> None:
        if (text := await _ask_for_text(desk, old.text)) and text != old.text:
            await desk.carry_out(changes.reword(old, text))

    facts = [Labelled(str(time_zone.day_of(old.time)), [old.text])]
    withdraw = partial(desk.carry_out, changes.withdraw(old))
    offers = [Offer("c", "Change", change), Offer("w", "Withdraw", withdraw)]
    if chore := await Sheet(desk.call, f"Announcement {old.id}", facts, offers):
        await chore()
