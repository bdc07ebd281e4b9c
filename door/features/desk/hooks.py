"""What this feature adds to a call."""

from importlib import import_module

from door.features.desk.access import NotAllowed, OpenDesks, may_open
from door.session.call import Call
from door.session.hooks import Hooks, MenuItem


async def _open(call: Call) -> None:
    # It brings tomlkit and the league's client. On a thread, loading them stops nobody's game.
    home = await call.jobs.wait_on(import_module, "door.features.desk.home")
    try:
        await call.service(OpenDesks).watching(call, home.open_in_call(call))
    except NotAllowed:
        call.tell("You no longer have the desk.")


HOOKS = Hooks(menu=[MenuItem("!", "Sysop's desk", _open, is_allowed=may_open)], service=OpenDesks)
