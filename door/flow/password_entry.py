"""Asking for a password, choosing a new one, and checking one within the limits on guessing."""

from collections.abc import Sequence

from door import passwords
from door.log import LOCKED_OUT, WRONG_PASSWORD
from door.names import Identity
from door.screens.prompt import Prompt
from door.session.call import Call
from door.session.endings import GUESSING, EndCall
from door.store.accounts import Account

TRIES_IN_A_ROW = 5
WRONG = "That is the wrong password."


async def ask_password(call: Call, title: str, label: str, *lines: str, error: str = "") -> str:
    """An empty answer means that the caller wants to go back."""
    limit = passwords.MAX_LENGTH
    return await Prompt(call, label, list(lines), limit, secret=True, error=error, title=title)


async def choose_password(call: Call, title: str, greeting: str) -> str:
    """An empty answer means that the caller wants to go back."""
    lines = [greeting, "Choose a password, or press [Enter] to go back."]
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
    # Behind a gateway, one caller's guesses must not lock out all the others.
    counter = ("password", call.info.address, handle.key if call.info.gateway else "")
    limit = call.settings.wrong_passwords_per_hour
    if not call.hourly_limits.take(counter, limit, call.clock.unix_time):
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
