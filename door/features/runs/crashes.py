"""A game that crashes takes its caller back a screen or two, and the call goes on."""

from collections.abc import Awaitable
from typing import TypeVar

from door.board.log import log
from door.session.call import Call
from door.ui.questions import message_page
from games.faults import culprit

T = TypeVar("T")


async def surviving(call: Call, step: Awaitable[T]) -> T | None:
    """The step's result, or None if a game crashed in it."""
    try:
        return await step
    except Exception as error:
        if (spec := culprit(error)) is None:
            raise
        log.exception("The game %s crashed in the call of %r", spec.name, call.name)
    await message_page(call, f"Sorry, [{spec.title}] has gone wrong.", "It is in the sysop's log.")
    return None
