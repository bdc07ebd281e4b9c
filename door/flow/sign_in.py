"""A telnet caller signs in, signs up or plays as a guest."""

from ansi_art.glyphs import safe_text
from door import passwords
from door.names import TELNET, Identity, identify, skeleton
from door.screens.page import Verbatim
from door.screens.prompt import Prompt
from door.session.call import Call
from door.session.endings import BANNED, GUESSING, EndCall
from door.store import accounts
from door.store.accounts import Account
from door.store.database import StoreError

_TRIES_A_CALL = 5
_HANDLE_TAKEN = "That handle is too like another player's."


class _TryAgain(Exception):
    """Sends the caller back to the first question. Its text tells them why."""


async def sign_in(call: Call) -> None:
    account = await _ask_for_account(call)
    if account is None:
        call.sign_in_as_guest()
        return
    call.sign_in(account.player.ref)
    if account.player.banned:
        raise EndCall(BANNED)


async def _ask_for_account(call: Call) -> Account | None:
    """Return None for a guest."""
    settings, error, wrong_passwords = call.settings, "", 0
    lines = ["Type your [handle]."]
    if settings.sign_ups:
        lines[0] += " A new one makes an account."
    if settings.guests:
        lines.append("Or just press [Enter] to play as a guest, unranked.")
    while True:
        typed = await Prompt(call, "Handle", lines, settings.handle_length, error=error)
        handle = identify(TELNET, " ".join(typed.split()))
        try:
            if not typed.strip():
                if settings.guests:
                    return None
                raise _TryAgain("This board has no guests. Please type a handle.")
            account = await call.jobs.read(accounts.find, handle)
            if account is None:
                return await _sign_up(call, handle)
            if await _knows_password(call, handle, account):
                return account
            error = "That is the wrong password."
            wrong_passwords += 1
            if wrong_passwords == _TRIES_A_CALL:
                raise EndCall(GUESSING)
        except _TryAgain as reason:
            error = str(reason)
        except StoreError:
            error = "Accounts cannot be reached just now. Please try again."


async def _ask_password(call: Call, label: str, *lines: str, error: str = "") -> str:
    typed = await Prompt(call, label, list(lines), passwords.MAX_LENGTH, secret=True, error=error)
    if not typed:
        raise _TryAgain("")
    return typed


async def _knows_password(call: Call, handle: Identity, account: Account) -> bool:
    typed = await _ask_password(call, "Password", Verbatim(f"Welcome back, {handle.name}."))
    # Behind a gateway, one caller's guesses must not lock out all the others.
    counter = ("password", call.info.address, handle.key if call.info.gateway else "")
    limit = call.settings.wrong_passwords_per_hour
    if not call.hourly_limits.take(counter, limit, call.clock.unix_time):
        raise EndCall(GUESSING)
    is_wrong = False
    try:
        is_wrong = not await call.jobs.compute(
            passwords.password_matches, typed, account.password_hash
        )
    finally:
        # Only a wrong password counts. A caller who hung up before the answer has learned nothing.
        if not is_wrong:
            call.hourly_limits.give_back(counter)
    if not is_wrong and passwords.is_outdated(account.password_hash):
        new_hash = await call.jobs.compute(passwords.hash_password, typed)
        call.jobs.write(accounts.renew_hash, account, new_hash)
    return not is_wrong


async def _sign_up(call: Call, handle: Identity) -> Account:
    if not call.settings.sign_ups:
        raise _TryAgain("No such account, and this board takes no new ones.")
    if skeleton(handle.name) in ("", "guest") or safe_text(handle.name) != handle.name:
        raise _TryAgain("Please choose a handle of ordinary letters or digits.")
    if await call.jobs.read(accounts.is_taken, handle):
        raise _TryAgain(_HANDLE_TAKEN)
    password = await _choose_password(call, handle)
    counter, limit = ("account", call.info.address), call.settings.new_accounts_per_hour
    if not call.info.gateway and not call.hourly_limits.take(counter, limit, call.clock.unix_time):
        raise _TryAgain("Too many new accounts from your address. Try later.")
    # An account that is never made does not count against the address.
    try:
        hashed = await call.jobs.compute(passwords.hash_password, password)
    except GeneratorExit:
        call.hourly_limits.give_back(counter)
        raise
    try:
        account = await call.jobs.write(accounts.sign_up, handle, hashed)
    except StoreError:
        call.hourly_limits.give_back(counter)
        raise
    if account is None:  # Another caller took the handle while this one chose a password.
        call.hourly_limits.give_back(counter)
        raise _TryAgain(_HANDLE_TAKEN)
    return account


async def _choose_password(call: Call, handle: Identity) -> str:
    lines = (
        Verbatim(f"Welcome, {handle.name}. You are new here."),
        "Choose a password, or press [Enter] to go back.",
        "Telnet is not private: use one that you use nowhere else.",
    )
    error = ""
    while True:
        password = await _ask_password(call, "New password", *lines, error=error)
        if len(password) < passwords.MIN_LENGTH:
            error = f"Please use at least {passwords.MIN_LENGTH} characters."
        elif password == await _ask_password(call, "Password again", "Type it once more."):
            return password
        else:
            error = "Those two did not match."
