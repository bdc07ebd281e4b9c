"""A telnet caller signs in, signs up or plays as a guest."""

from ansi_art.glyphs import safe_text
from door import passwords
from door.names import TELNET, Identity, identify, skeleton
from door.screens.page import Verbatim
from door.screens.prompt import Prompt
from door.session.call import Call
from door.session.endings import GUESSING, Dismissed
from door.store import players
from door.store.database import StoreError

_TRIES_A_CALL = 5


class _TryAgain(Exception):
    """Its text tells the caller why."""


async def sign_in(call: Call) -> Identity | None:
    """None is a guest."""
    settings, fault, wrong = call.settings, "", 0
    lines = [
        "Type your [handle]." + " A new one makes an account." * settings.sign_ups,
        "Or just press [Enter] to play as a guest, unranked." * settings.guests,
    ]
    while True:
        typed = await Prompt(call, "Handle", lines, settings.handle_length, fault=fault)
        who = identify(TELNET, " ".join(typed.split()))
        try:
            if not typed.strip():
                if settings.guests:
                    return None
                raise _TryAgain("This board has no guests. Please type a handle.")
            stored = await call.read(players.password_hash, who)
            if stored is None:
                await _sign_up(call, who)
                return who
            if await _knows_password(call, who, stored):
                return who
            fault, wrong = "That is the wrong password.", wrong + 1
            if wrong == _TRIES_A_CALL:
                raise Dismissed(GUESSING)
        except _TryAgain as reason:
            fault = str(reason)
        except StoreError:
            fault = "Accounts cannot be reached just now. Please try again."


async def _ask_password(call: Call, label: str, *lines: str, fault: str = "") -> str:
    typed = await Prompt(call, label, list(lines), passwords.MAX_LENGTH, secret=True, fault=fault)
    if not typed:
        raise _TryAgain("")
    return typed


async def _knows_password(call: Call, who: Identity, stored: str) -> bool:
    typed = await _ask_password(call, "Password", Verbatim(f"Welcome back, {who.name}."))
    # Behind a gateway, one caller's guesses must not lock out all the others.
    counter = ("password", call.origin.address, who.key if call.origin.gateway else "")
    if not call.attempts.take(counter, call.settings.wrong_passwords_per_hour, call.time):
        raise Dismissed(GUESSING)
    right = await call.compute(passwords.password_matches, typed, stored)
    if right:
        call.attempts.forgive(counter)
    return right


async def _sign_up(call: Call, who: Identity) -> None:
    taken = _TryAgain("That handle is too like another player's.")
    if not call.settings.sign_ups:
        raise _TryAgain("No such account, and this board takes no new ones.")
    if not skeleton(who.name) or safe_text(who.name) != who.name or skeleton(who.name) == "guest":
        raise _TryAgain("Please choose a handle of ordinary letters or digits.")
    if await call.read(players.name_is_taken, who):
        raise taken
    password = await _choose_password(call, who)
    counter, limit = ("account", call.origin.address), call.settings.new_accounts_per_hour
    if not call.origin.gateway and not call.attempts.take(counter, limit, call.time):
        raise _TryAgain("Too many new accounts from your address. Try later.")
    hashed = await call.compute(passwords.hash_password, password)
    if not await call.write(players.sign_up, who, hashed):
        raise taken


async def _choose_password(call: Call, who: Identity) -> str:
    lines = (
        Verbatim(f"Welcome, {who.name}. You are new here."),
        "Choose a password, or press [Enter] to go back.",
        "Telnet is not private: use one that you use nowhere else.",
    )
    fault = ""
    while True:
        password = await _ask_password(call, "New password", *lines, fault=fault)
        if len(password) < passwords.MIN_LENGTH:
            fault = f"Please use at least {passwords.MIN_LENGTH} characters."
        elif password == await _ask_password(call, "Password again", "Type it once more."):
            return password
        else:
            fault = "Those two did not match."
