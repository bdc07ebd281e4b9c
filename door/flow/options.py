"""The options screen, and what it leads to."""

from contextlib import suppress

from door.flow.ssh_keys import forget_keys
from door.screens.options import AccountChange, OptionsScreen
from door.session.call import Call
from door.store import ssh_keys
from door.store.database import StoreError


async def show_options(call: Call) -> None:
    while change := await OptionsScreen(call, has_ssh_keys=await _has_ssh_keys(call)):
        assert call.player, "a guest has no account to change"
        if change is AccountChange.SSH_KEYS:
            await forget_keys(call, call.player)
        else:
            # This is imported late because few calls need it.
            from door.flow.change_password import change_password

            await change_password(call, call.player)


async def _has_ssh_keys(call: Call) -> bool:
    """The options do not wait for a locked store."""
    if call.player:
        with suppress(StoreError):
            jobs = call.jobs.with_options(timeout=0)
            return bool(await jobs.read(ssh_keys.of_player, call.player))
    return False
