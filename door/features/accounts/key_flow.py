"""Signing in by an SSH key or as a remembered browser, remembering one, and forgetting them."""

from ansi_art.colours import CYAN, WHITE
from door.board import time_zone
from door.board.log import BANNED_SIGN_IN, KEY_FORGOTTEN, KEY_REMEMBERED, KEY_SIGN_IN
from door.features.accounts import key_queries as keys
from door.features.accounts import queries as accounts
from door.features.accounts.key_queries import MAX_KEYS, Key
from door.session.browser import Browser
from door.session.call import Call
from door.session.endings import BANNED, EndCall
from door.session.screen import Action, Sleep
from door.store import players
from door.store.database import StoreError
from door.store.players import PlayerRef
from door.ui.blocks import Gap, Panel, Spoken, Text, Verbatim
from door.ui.choices import Choice, Choices
from door.ui.keys import Keys
from door.ui.page import ENTER, Body, Page
from door.ui.questions import BACK, Answer, Question, confirm, message_page, yes_or_no

_COOKIE_WAIT_MS, _COOKIE_POLL_MS = 10_000, 50


async def sign_in_by_key(call: Call) -> bool:
    """Return whether the caller has proved a key that a player asked us to remember."""
    if not call.info.key:
        return False
    player = await call.or_else(call.jobs.read(players.owner_of_key, call.info.key), None)
    if player is None:
        return False
    call.sign_in(player.ref)
    call.log_event(BANNED_SIGN_IN if player.banned else KEY_SIGN_IN, player.ref.name)
    if browser := call.info.browser:
        browser.recognise()
    else:
        call.tell(f"Your SSH key has signed you in as {player.ref.name}.")
    if player.banned:
        raise EndCall(BANNED)
    return True


async def offer_to_remember_key(call: Call) -> None:
    """Follows a sign-in by password. The default is no, since a computer may be shared."""
    browser = call.info.browser
    if not (call.player and (browser or call.info.ssh_key)):
        return
    what = "browser" if browser else "key"
    try:
        own = await call.jobs.read(accounts.of_player, call.player)
        if len(await call.jobs.read(keys.of_player, call.player)) >= MAX_KEYS:
            call.tell(f"{MAX_KEYS} are remembered. To add this {what}, forget another in Options.")
            return
        if not (own and await _wants_to_be_remembered(call)):
            return
        if browser and not await _has_taken_a_secret(call, browser):
            why = "It did not take the cookie that would sign you in."
            await message_page(call, "This browser could not be remembered.", why)
            return
        key = Key(call.info.key, call.clock.unix_time, browser.name if browser else "")
        is_stored = await call.jobs.write(keys.remember, own[0], key)
    except StoreError:
        is_stored = False
    if not is_stored:
        call.tell(f"Your {what} could not be remembered. You will be asked on your next call.")
        return
    if browser:
        browser.recognise()
    call.log_event(KEY_REMEMBERED, call.name)
    call.tell(f"Your {what} is remembered. You can forget it in Options.")


async def _wants_to_be_remembered(call: Call) -> bool:
    if call.info.browser:
        question = "Remember this browser?"
        lines: list[str] = [
            Verbatim(f"This browser can sign you in as {call.name}, with no password."),
            "Anyone who uses it could do the same, so say no if it is shared.",
        ]
    else:
        question = "Remember this key?"
        lines = [
            Verbatim(f"Your SSH key can sign you in as {call.name}, with no password."),
            "Anyone with that key could do the same, so say no on a shared computer.",
            Verbatim(call.info.ssh_key),
        ]
    lines += "", yes_or_no(call, question, "([y]/[N])")
    answers = Answer("y", "remember it", exact=True), Answer(ENTER, "not now", ("n", " ", *BACK))
    return await Question(call, lines, *answers) == "y"


async def _has_taken_a_secret(call: Call, browser: Browser) -> bool:
    """The page fetches it from routes.py, with a ticket that is good only while this waits."""
    browser.send_ticket(call.new_seed())
    until = call.clock.elapsed + _COOKIE_WAIT_MS
    while browser.ticket and call.clock.elapsed < until:
        await Sleep(call, _COOKIE_POLL_MS)
    browser.ticket = ""
    return bool(browser.key) and browser.key == browser.key_on_trial


async def forget_keys(call: Call, player: PlayerRef) -> None:
    try:
        while listed := await call.jobs.read(keys.of_player, player):
            if not (key := await KeysScreen(call, listed)):
                return
            what = "browser" if key.browser else "key"
            since = f"Remembered on {time_zone.local(key.added):%Y-%m-%d at %H:%M}"
            lines = [Verbatim(key.browser or key.fingerprint), since]
            if await confirm(call, lines, f"Forget this {what}?", "forget it", "keep it"):
                await call.jobs.write(keys.forget, player, key.fingerprint)
                call.log_event(KEY_FORGOTTEN, call.name)
                call.tell(f"That {what} is forgotten.")
    except StoreError:
        call.tell("Accounts cannot be reached just now. Please try again.")


class KeysScreen(Page[Key | None]):
    """Closes with one to forget."""

    art = "options"

    def __init__(self, call: Call, listed: list[Key]) -> None:
        super().__init__(call)
        self._listed, self._kinds = listed, keys.kinds(listed)
        self.title = f"Remembered {self._kinds}."

    def _choice(self, number: int, key: Key) -> Choice:
        added, is_in_use = time_zone.local(key.added), key.fingerprint == self.call.info.key
        if self.call.terminal.display.size.is_narrow and not self.is_plain:
            label = key.browser or f"SSH {key.fingerprint.partition(':')[2][:12]}"
            # The time tells apart two of a kind from one day.
            is_of_today = added.date() == time_zone.day_of(self.call.clock.unix_time)
            state = "in use" if is_in_use else f"{added:{'%H:%M' if is_of_today else '%Y-%m-%d'}}"
        elif key.browser:
            label, state = key.browser, f"{added:%Y-%m-%d %H:%M}{', in use' * is_in_use}"
        else:
            label, state = f"{added.date()}{', in use' * is_in_use}", key.fingerprint
        action = Action(str(number), label, self.closing(key), button=f"{number}. {label}")
        return Choice(action, state, ink=CYAN, state_ink=WHITE)

    def body(self) -> Body:
        about = Text("Each of these signs you in with no password.", WHITE)
        choices = Choices([self._choice(*each) for each in enumerate(self._listed, 1)], across=1)
        title = f"Remembered {self._kinds}"
        how = Spoken("Choose one to forget it.")
        return [Panel(about, how, Gap(), choices, width=79, height=17, title=title)]

    def keys(self) -> Keys:
        return "Choose one to forget it", self.leave(None)
