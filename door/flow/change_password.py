"""A telnet player changes their password."""

from door import passwords
from door.flow.password_entry import (
    TRIES_IN_A_ROW,
    WRONG,
    accounts_opened_by,
    ask_password,
    choose_password,
)
from door.log import NEW_PASSWORD
from door.names import TELNET, identify
from door.screens.page import message_page
from door.session.call import Call
from door.session.endings import DELETED, GUESSING, EndCall
from door.store import accounts
from door.store.accounts import Account
from door.store.database import StoreError
from door.store.players import PlayerRef

_TITLE = "Change password"
_UNCHANGED = "Your password has not been changed."


async def change_password(call: Call, player: PlayerRef) -> None:
    try:
        if not (proven := await _prove_old_password(call, player)):
            return
        if not (password := await choose_password(call, _TITLE, "That is right.")):
            call.tell(_UNCHANGED)
            return
        hashed = await call.jobs.compute(passwords.hash_password, password)
        is_changed = await call.jobs.write(accounts.replace_hash, proven, hashed)
    except StoreError:
        await message_page(call, "Accounts cannot be reached just now.", _UNCHANGED)
        return
    if is_changed:
        call.log_event(NEW_PASSWORD, call.name)
        await message_page(call, "Your password is changed.", "Use the new one on your next call.")
    else:
        await message_page(call, "Your account changed while you typed.", "Please try again.")


async def _prove_old_password(call: Call, player: PlayerRef) -> list[Account]:
    """Return nothing if the caller goes back."""
    lines, error = ("Type your old password, or press [Enter] to go back.",), ""
    for _ in range(TRIES_IN_A_ROW):
        if not (typed := await ask_password(call, _TITLE, "Old password", *lines, error=error)):
            return []
        if not (own := await call.jobs.read(accounts.of_player, player)):
            raise EndCall(DELETED)
        handle = identify(TELNET, own[0].player.ref.name)
        if proven := await accounts_opened_by(call, typed, handle, own):
            return proven
        error = WRONG
    raise EndCall(GUESSING)
