"""The options screen, and what it leads to."""

from door.screens.options import OptionsScreen
from door.session.call import Call


async def show_options(call: Call) -> None:
    while await OptionsScreen(call) and call.player:
        # This is imported late because few calls need it.
        from door.flow.change_password import change_password

        await change_password(call, call.player)
