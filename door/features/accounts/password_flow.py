"""Asking for a password, checking it within the limits on guessing, and choosing a new one."""

from collections.abc import Sequence

from door.board.log import LOCKED_OUT, NEW_PASSWORD, SLOWED, WRONG_PASSWORD
from door.board.names import TELNET, Identity, identify
from door.features.accounts import key_queries as keys
from door.features.accounts import passwords
from door.features.accounts import queries as accounts
from door.features.accounts.queries import Account
from door.session.call import Call
from door.session.endings import DELETED, GUESSING, EndCall
from door.session.screen import Field, Sleep
from door.store.database import Database, StoreError
from door.store.players import PlayerRef
from door.ui.questions import Prompt, message_page

TRIES_IN_A_ROW = 5
_SLOWER_MS, _SLOWEST_MS = 2000, 30_000
WRONG = "That is the wrong password."


async def ask_password(
    call: Call, title: str, label: str, *lines: str, error: str = "", is_new: bool = True
) -> str:
    """An empty answer means that the caller wants to go back."""
    purpose = "new-password" if is_new else "current-password"
    field = Field(passwords.MAX_LENGTH, secret=True, purpose=purpose)
    return await Prompt(call, title, lines, label, field, error=error) or ""


def _asking(call: Call, request: str) -> str:
    has_button = call.terminal.draw_options.touch
    return f"{request}." if has_button else f"{request}, or press [Enter] to go back."


async def choose_password(call: Call, title: str, greeting: str) -> str:
    """An empty answer means that the caller wants to go back."""
    lines = [greeting, _asking(call, "Choose a password")]
    if not call.info.encrypted:
        lines.append("This line is not private: use one that you use nowhere else.")
    error = ""
    while password := await ask_password(call, title, "New password", *lines, error=error):
        if len(password) < passwords.MIN_LENGTH:
            error = f"Please use at least {passwords.MIN_LENGTH} characters."
            continue
        again = await ask_password(call, title, "Password again", "Type it once more.")
        if again in (password, ""):
            return again
        error = "Those two did not match."
    return ""


async def accounts_opened_by(
    call: Call, typed: str, handle: Identity, accounts: Sequence[Account]
) -> list[Account]:
    """Those of one player's accounts that have this password. Too many misses end the call."""
    # The name comes from the store, so nothing that the caller typed reaches the log.
    name = accounts[0].player.ref.name
    now, limit = call.clock.unix_time, call.settings.wrong_passwords_per_hour
    counter = ("password", call.info.address, handle.key if call.info.gateway else "")
    if call.info.gateway:
        # A stranger and the handle's owner look alike here, so guessing is slowed and not stopped.
        call.hourly_limits.take(counter, limit + _SLOWEST_MS // _SLOWER_MS, now)
        if (excess := call.hourly_limits.count(counter) - limit) > 0:
            call.log_event(SLOWED, name)
            call.tell("This handle has had many wrong passwords, so this takes a moment.")
            call.limits.allow_for_wait(excess * _SLOWER_MS)
            await Sleep(call, excess * _SLOWER_MS)
            call.tell("")
    elif not call.hourly_limits.take(counter, limit, now):
        call.log_event(LOCKED_OUT, name)
        raise EndCall(GUESSING)
    opened = None
    try:
        opened = await call.jobs.compute(_matching, typed, accounts)
    finally:
        # Only a wrong password counts. A caller who hung up before the answer has learned nothing.
        if opened != []:
            call.hourly_limits.give_back(counter)
    if not opened:
        call.log_event(WRONG_PASSWORD, name)
    return opened


def _matching(typed: str, accounts: Sequence[Account]) -> list[Account]:
    return [each for each in accounts if passwords.password_matches(typed, each.password_hash)]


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
        forgotten = await call.jobs.write(_replace_password, proven, hashed, call.info.key)
    except StoreError:
        await message_page(call, "Accounts cannot be reached just now.", _UNCHANGED)
        return
    if forgotten is None:
        await message_page(call, "Your account changed while you typed.", "Please try again.")
        return
    call.log_event(NEW_PASSWORD, call.name)
    lines = ["Your password is changed.", "Use the new one on your next call."]
    if forgotten:
        in_use = call.info.key and ("browser" if call.info.browser else "SSH key")
        lines.append(f"{keys.in_words(forgotten, but=in_use)} will no longer sign you in.")
    await message_page(call, *lines)


def _replace_password(
    db: Database, proven: list[Account], new_hash: str, key_in_use: str
) -> list[keys.Key] | None:
    """Return the keys that were forgotten, or None if the password could not be changed."""
    if not accounts.replace_hash(db, proven, new_hash):
        return None
    # Whoever else knew the old password may have added a key of their own.
    return keys.forget_all(db, proven[0].player.ref.id, but=key_in_use)


async def _prove_old_password(call: Call, player: PlayerRef) -> list[Account]:
    """Return nothing if the caller goes back."""
    lines, error = [_asking(call, "Type your old password")], ""
    for _ in range(TRIES_IN_A_ROW):
        typed = await ask_password(call, _TITLE, "Old password", *lines, error=error, is_new=False)
        if not typed:
            return []
        if not (own := await call.jobs.read(accounts.of_player, player)):
            raise EndCall(DELETED)
        handle = identify(TELNET, own[0].player.ref.name)
        if proven := await accounts_opened_by(call, typed, handle, own):
            return proven
        error = WRONG
    raise EndCall(GUESSING)
