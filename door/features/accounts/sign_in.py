"""A caller whom no BBS has named signs in, signs up or plays as a guest."""

from collections.abc import Iterator

from ansi_art.glyphs import safe_text
from door.board.log import BANNED_SIGN_IN, FORBIDDEN_HANDLE, SIGN_IN, SIGN_UP, UNKNOWN_HANDLE
from door.board.names import TELNET, Identity, first_look_alike, identify, skeleton
from door.features.accounts import passwords
from door.features.accounts import queries as accounts
from door.features.accounts.password_flow import (
    TRIES_IN_A_ROW,
    WRONG,
    accounts_opened_by,
    choose_password,
)
from door.features.accounts.queries import Account
from door.session.call import Call
from door.session.endings import BANNED, GUESSING, EndCall
from door.session.screen import Field
from door.store.database import StoreError
from door.ui.blocks import Verbatim
from door.ui.questions import Prompt

_TITLE = "Sign in"
_EMPTY = "Type your password. Leave it empty again to go back."
_HANDLE_TAKEN = "That handle is too like another player's."


class _TryAgain(Exception):
    """Sends the caller back to the first question. Its text tells them why."""


async def sign_in(call: Call, purpose: str) -> bool:
    """Return whether a new account was made. A guest who backs out stays a guest.

    `purpose` says why a guest will not do, if the caller has come for something.
    """
    account, is_new = await _ask_for_account(call, purpose)
    if account is None:
        call.sign_in_as_guest()
        return False
    call.sign_in(account.player.ref)
    if account.player.banned:
        raise EndCall(BANNED)
    return is_new


async def _ask_for_account(call: Call, purpose: str) -> tuple[Account | None, bool]:
    """The account, which is None for a guest, and whether it is new."""
    settings, error, is_guest = call.settings, "", bool(call.name)
    tries = iter(range(TRIES_IN_A_ROW - 1))
    lines = ["Type your [handle]."]
    if settings.sign_ups:
        lines[0] += " A new one makes an account."
    # Whoever is a guest already, or has come for more, is not invited to be one.
    invites_guests = settings.guests and not (is_guest or purpose)
    if invites_guests and call.terminal.draw_options.touch:
        lines.append("Or play as a guest, unranked.")
    elif invites_guests:
        lines.append("Or just press [Enter] to play as a guest, unranked.")
    if_empty = "play as a guest" if invites_guests else ""
    while True:
        field = Field(settings.handle_length, purpose="username")
        typed = await Prompt(
            call,
            _TITLE,
            [purpose, *lines] if purpose else lines,
            "Handle",
            field,
            error=error,
            can_go_back=is_guest or bool(purpose and settings.guests),
            if_empty=if_empty,
        )
        try:
            if typed is None or not typed.strip():
                if settings.guests or is_guest:
                    return None, False
                raise _TryAgain("This board has no guests. Please type a handle.")
            handle = identify(TELNET, " ".join(typed.split()))
            call.limits.allow_for_password(call.clock.elapsed)
            if account := await call.jobs.read(accounts.find, handle):
                await _prove_password(call, handle, account, tries)
                return account, False
            return await _sign_up(call, handle), True
        except _TryAgain as reason:
            error = str(reason)
        except StoreError:
            error = "Accounts cannot be reached just now. Please try again."


async def _prove_password(
    call: Call, handle: Identity, account: Account, tries: Iterator[int]
) -> None:
    """Only a deliberate act leads back to the handle, where a password would be typed in clear."""
    lines, error = [Verbatim(f"Welcome back, {handle.name}.")], ""
    while True:
        field = Field(passwords.MAX_LENGTH, secret=True, purpose="current-password")
        typed = await Prompt(call, _TITLE, lines, "Password", field, error=error)
        if typed is None or (not typed and error == _EMPTY):
            raise _TryAgain("")
        if not typed:
            error = _EMPTY
        elif await accounts_opened_by(call, typed, handle, [account]):
            break
        elif next(tries, None) is None:
            raise EndCall(GUESSING)
        else:
            error = WRONG
    if passwords.is_outdated(account.password_hash):
        new_hash = await call.jobs.compute(passwords.hash_password, typed)
        call.jobs.write(accounts.replace_hash, [account], new_hash)
    call.log_event(BANNED_SIGN_IN if account.player.banned else SIGN_IN, account.player.ref.name)


async def _sign_up(call: Call, handle: Identity) -> Account:
    # What was typed is not logged until it is an account, since it may be a misplaced password.
    if not call.settings.sign_ups:
        call.log_event(UNKNOWN_HANDLE, "")
        raise _TryAgain("No such account, and this board takes no new ones.")
    if skeleton(handle.name) in ("", "guest") or safe_text(handle.name) != handle.name:
        raise _TryAgain("Please choose a handle of ordinary letters or digits, such as A to Z.")
    if forbidden := first_look_alike(handle.name, call.settings.forbidden_handles):
        call.log_event(FORBIDDEN_HANDLE, forbidden)
        raise _TryAgain("That handle is not allowed here. Please choose another.")
    if await call.jobs.read(accounts.is_taken, handle):
        raise _TryAgain(_HANDLE_TAKEN)
    greeting = Verbatim(f"Welcome, {handle.name}. You are new here.")
    if not (password := await choose_password(call, _TITLE, greeting)):
        raise _TryAgain("")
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
    call.log_event(SIGN_UP, handle.name)
    return account
