"""Joins the features to the door: to its menu, its commands, its routes and its writes.

A feature is a folder under features/ with any of these three modules:

    hooks.py     HOOKS, which say what it adds to a call (door/session/hooks.py)
    commands.py  COMMANDS, for the sysop (door/console/command.py)
    routes.py    add_routes(site), for the web port (door/lines/web/site.py)

They are loaded here and only when needed, so a door shows its title before it has any of them,
and needs neither rich nor aiohttp.
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from door.features.menu.title import show_title
from door.session.call import Call
from door.session.endings import Ending
from door.session.hooks import Hooks, check_menu_keys
from door.session.runtime import App
from door.store.data_folder import DataFolder

# A feature may import only those that stand before it. `make lint` checks that.
FEATURES = (
    "tables",
    "replays",
    "sharing",
    "accounts",
    "runs",
    "races",
    "champions",
    "league",
    "play",
    "daily",
    "scores",
    "news",
    "bulletins",
    "presence",
    "players",
    "backups",
    "nightly",
    "stats",
    "desk",
    "authoring",
    "menu",
)


def modules(part: str) -> Iterator[ModuleType]:
    """The module of this name from each feature that has one."""
    names = (f"door.features.{feature}.{part}" for feature in FEATURES)
    return (import_module(name) for name in names if find_spec(name))


@cache
def hooks() -> list[Hooks]:
    found = [module.HOOKS for module in modules("hooks")]
    check_menu_keys(item for each in found for item in each.menu)
    return found


async def whole_call(call: Call) -> Ending:
    chose_display = await show_title(call)
    from door.features.menu.flow import after_title

    return await after_title(call, hooks(), chose_display=chose_display)


def after_change(folder: DataFolder, now: float) -> None:
    for each in hooks():
        if each.after_change:
            each.after_change(folder, now)


APP = App(whole_call, hooks)
