"""What this feature adds to a call."""

from door.features.accounts.arrival import come_in
from door.features.accounts.options import show_options
from door.session.call import Call
from door.session.hooks import Hooks, MenuItem


async def _sign_in(call: Call) -> None:
    if call.player is None:
        call.tell(await come_in(call) or call.status_message)


HOOKS = Hooks(
    menu=[
        MenuItem("O", "Options", show_options),
        MenuItem("I", "Sign in", _sign_in, is_listed=lambda db, player: player is None),
    ]
)
