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
from door.store import accounts, ssh_keys
from door.store.accounts import Account
from door.store.database import Database, StoreError
from door.store.players import PlayerRef
from games.words import counted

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
        forgotten = await call.jobs.write(_replace_password, proven, hashed, call.info.ssh_key)
    except StoreError:
        await message_page(call, "Accounts cannot be reached just now.", _UNCHANGED)
        return
    if forgotten is None:
        await message_page(call, "Your account changed while you typed.", "Please try again.")
        return
    call.log_event(NEW_PASSWORD, call.name)
    lines = ["Your password is changed.", "Use the new one on your next call."]
    if forgotten:
        keys = counted(forgotten, "other SSH key" if call.info.ssh_key else "SSH key")
        lines.append(f"{keys} will no longer sign you in.")
    await message_page(call, *lines)


def _replace_password(
    db: Database, proven: list[Account], new_hash: str, key_in_use: str
) -> int | None:
    """Return how many SSH keys were forgotten, or None if the password could not be changed."""
    if not accounts.replace_hash(db, proven, new_hash):
        return None
    # Whoever else knew the old password may have added a key of their own.
    return ssh_keys.forget_all(db, proven[0].player.ref.id, but=key_in_use)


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
