"""The everyday settings."""

from functools import partial
from textwrap import shorten

from door.board.settings_editing import (
    current_settings,
    meaning,
    read_typed,
    typed_form,
    with_setting,
    write_setting,
)
from door.console.sysop import Change, Done, Sysop
from door.features.desk.desk import Desk
from door.store.database import mark_bulletins_stale
from door.ui.finder import Finder, Item
from door.ui.table import Column
from door.ui.writing import ask

# None names a program, a path or a listener, or says who is believed about a caller.
EVERYDAY = (
    "board_name",
    "minutes_per_call",
    "max_minutes_per_call",
    "idle_minutes",
    "plays_per_day",
    "guests",
    "sign_ups",
    "forbidden_handles",
    "banned_addresses",
    "show_players_by",
    "bulletin_length",
    "bulletin_sections",
    "backups_kept",
    "connections_per_address",
    "new_accounts_per_hour",
    "games_per_hour",
)
_LONGEST_SHOWN = 9


async def show(desk: Desk) -> None:
    finder = Finder[str](desk.call, "Settings", [Column("", _LONGEST_SHOWN + 1)], [], verb="change")
    while True:
        settings = await desk.work(lambda sysop: current_settings(sysop.folder.settings_path))
        items = [Item.of(key, key, _in_short(getattr(settings, key))) for key in EVERYDAY]
        if not (key := await finder.showing(items)):
            return
        await desk.attempt(partial(_edit, desk, key, getattr(settings, key)))


def _in_short(value: object) -> str:
    text = typed_form(value)
    return text if len(text) <= _LONGEST_SHOWN else text[: _LONGEST_SHOWN - 3] + "..."


def _in_words(value: object) -> str:
    return "nothing" if value in ("", ()) else shorten(typed_form(value), 90, placeholder="...")


async def _edit(desk: Desk, key: str, old: object) -> None:
    check, lines, text = partial(read_typed, key), meaning(key), ""
    # What is typed adds to a list, and takes the place of anything else.
    if isinstance(old, tuple):
        text = "".join(f"{item}, " for item in old)
    else:
        lines.append(f"It is now {_in_words(old)}.")
    new = await ask(
        desk.call, key, lines, "Value", check, text=text, is_long=isinstance(old, tuple)
    )
    if new is not None and new != old and (done := await desk.make(_setting(key, old, new))):
        # A door or the command reads its settings only once, and is about to write the bulletins.
        folder = desk.runtime.folder
        folder.settings = with_setting(folder.settings, key, new)
        if key == "board_name":
            folder.settings = folder.with_board_name(folder.settings)
        desk.runtime.publish_soon()
        await desk.say(*done.said)


def _setting(key: str, old: object, new: object) -> Change:
    def make(sysop: Sysop) -> Done:
        # The store's lock keeps two desks apart, and the right cannot be revoked while it is held.
        with sysop.writing() as db:
            write_setting(sysop.folder.settings_path, key, old, new)
            mark_bulletins_stale(db)
        sysop.folder.keep_settings()
        sysop.log(f"set {key} to {typed_form(new)}")
        return Done([f"Saved {key} as {_in_words(new)}.", "Calls that begin from now on get it."])

    if key == "backups_kept" and isinstance(old, int) and new in range(old):
        asked = f"Keep only {new}? The next night will delete any older ones."
        return Change(asked if new else "Make no more backups?", make)
    return Change("", make)
