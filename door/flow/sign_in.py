"""A telnet caller signs in, signs up or plays as a guest."""

from ansi_art.glyphs import safe_text
from door import passwords
from door.names import TELNET, Identity, identify, skeleton
from door.screens.page import Verbatim
from door.screens.prompt import Prompt
from door.session.call import Call
from door.session.endings import GUESSING, EndCall
from door.store import players
from door.store.database import StoreError

_TRIES_A_CALL = 5


class _TryAgain(Exception):
    """Its text tells the caller why."""


async def sign_in(call: Call) -> Identity | None:
    """None is a guest."""
    settings, error, wrong = call.settings, "", 0
    lines = [
        "Type your [handle]." + " A new one makes an account." * settings.sign_ups,
        "Or just press [Enter] to play as a guest, unranked." * settings.guests,
    ]
    while True:
        typed = await Prompt(call, "Handle", lines, settings.handle_length, error=error)
        identity = identify(TELNET, " ".join(typed.split()))
        try:
            if not typed.strip():
                if settings.guests:
                    return None
                raise _TryAgain("This board has no guests. Please type a handle.")
            stored = await call.read(players.password_hash, identity)
            if stored is None:
                await _sign_up(call, identity)
                return identity
            if await _knows_password(call, identity, stored):
                return identity
            error, wrong = "That is the wrong password.", wrong + 1
            if wrong == _TRIES_A_CALL:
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


async def _knows_password(call: Call, identity: Identity, stored: str) -> bool:
    typed = await _ask_password(call, "Password", Verbatim(f"Welcome back, {identity.name}."))
    # Behind a gateway, one caller's guesses must not lock out all the others.
    counter = ("password", call.info.address, identity.key if call.info.gateway else "")
    if not call.hourly_limits.take(counter, call.settings.wrong_passwords_per_hour, call.time):
        raise EndCall(GUESSING)
    right = await call.compute(passwords.password_matches, typed, stored)
    if right:
        call.hourly_limits.forgive(counter)
    return right


async def _sign_up(call: Call, identity: Identity) -> None:
    taken = _TryAgain("That handle is too like another player's.")
    if not call.settings.sign_ups:
        raise _TryAgain("No such account, and this board takes no new ones.")
    if (
        not skeleton(identity.name)
        or safe_text(identity.name) != identity.name
        or skeleton(identity.name) == "guest"
    ):
        raise _TryAgain("Please choose a handle of ordinary letters or digits.")
    if await call.read(players.name_is_taken, identity):
        raise taken
    password = await _choose_password(call, identity)
    counter, limit = ("account", call.info.address), call.settings.new_accounts_per_hour
    if not call.info.gateway and not call.hourly_limits.take(counter, limit, call.time):
        raise _TryAgain("Too many new accounts from your address. Try later.")
    hashed = await call.compute(passwords.hash_password, password)
    if not await call.write(players.sign_up, identity, hashed):
        raise taken


async def _choose_password(call: Call, identity: Identity) -> str:
    lines = (
        Verbatim(f"Welcome, {identity.name}. You are new here."),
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
