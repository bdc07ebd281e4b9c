"""Signing in by an SSH key, remembering one, and forgetting them."""

from ansi_art.colours import CYAN, WHITE
from door.board import time_zone
from door.board.log import BANNED_SIGN_IN, KEY_FORGOTTEN, KEY_REMEMBERED, KEY_SIGN_IN
from door.features.accounts import key_queries as ssh_keys
from door.features.accounts import queries as accounts
from door.features.accounts.key_queries import MAX_KEYS, SshKey
from door.session.call import Call
from door.session.endings import BANNED, EndCall
from door.session.screen import Action
from door.store.database import StoreError
from door.store.players import PlayerRef
from door.ui.blocks import Gap, Panel, Text, Verbatim
from door.ui.choices import Choice, Choices
from door.ui.keys import Keys
from door.ui.page import Body, Page
from door.ui.questions import confirm

_NOT_REMEMBERED = "Your key could not be remembered. You will be asked on your next call."


async def sign_in_by_key(call: Call) -> bool:
    """Return whether the caller has proved a key that a player asked us to remember."""
    if not call.info.ssh_key:
        return False
    player = await call.or_else(call.jobs.read(ssh_keys.owner, call.info.ssh_key), None)
    if player is None:
        return False
    call.sign_in(player.ref)
    call.log_event(BANNED_SIGN_IN if player.banned else KEY_SIGN_IN, player.ref.name)
    if player.banned:
        raise EndCall(BANNED)
    call.tell(f"Your SSH key has signed you in as {player.ref.name}.")
    return True


async def offer_to_remember_key(call: Call) -> None:
    """This follows a sign-in by password. The default is no, since a computer may be shared."""
    if not (call.info.ssh_key and call.player):
        return
    try:
        own = await call.jobs.read(accounts.of_player, call.player)
        if len(await call.jobs.read(ssh_keys.of_player, call.player)) >= MAX_KEYS:
            call.tell(f"You have {MAX_KEYS} SSH keys. To add this one, forget another in Options.")
        elif own and await _wants_key_remembered(call):
            key = SshKey(call.info.ssh_key, call.clock.unix_time)
            if await call.jobs.write(ssh_keys.remember, own[0], key):
                call.log_event(KEY_REMEMBERED, call.name)
                call.tell("Your key is remembered. You can forget it in Options.")
            else:
                call.tell(_NOT_REMEMBERED)
    except StoreError:
        call.tell(_NOT_REMEMBERED)


async def _wants_key_remembered(call: Call) -> bool:
    lines = [
        Verbatim(f"Your SSH key can sign you in as {call.name}, with no password."),
        "Anyone with that key could do the same, so say no on a shared computer.",
        Verbatim(call.info.ssh_key),
    ]
    return await confirm(call, lines, "Remember this key?", "remember it", "not now")


async def forget_keys(call: Call, player: PlayerRef) -> None:
    try:
        while keys := await call.jobs.read(ssh_keys.of_player, player):
            if not (key := await SshKeysScreen(call, keys)):
                return
            lines = [Verbatim(key.fingerprint)]
            if await confirm(call, lines, "Forget this key?", "forget it", "keep it"):
                await call.jobs.write(ssh_keys.forget, player, key.fingerprint)
                call.log_event(KEY_FORGOTTEN, call.name)
                call.tell("That key is forgotten.")
    except StoreError:
        call.tell("Accounts cannot be reached just now. Please try again.")


class SshKeysScreen(Page[SshKey | None]):
    """Closes with a key to forget."""

    art, title = "options", "SSH keys."

    def __init__(self, call: Call, keys: list[SshKey]) -> None:
        super().__init__(call)
        self._keys = keys

    def _choice(self, number: int, key: SshKey) -> Choice:
        is_in_use = key.fingerprint == self.call.info.ssh_key
        label = f"{time_zone.day_of(key.added)}{', in use' * is_in_use}"
        return Choice(
            Action(str(number), label, self.closing(key)),
            key.fingerprint,
            ink=CYAN,
            state_ink=WHITE,
        )

    def body(self) -> Body:
        about = Text("Each of these signs you in with no password.", WHITE)
        choices = Choices([self._choice(*each) for each in enumerate(self._keys, 1)], across=1)
        return [Panel(about, Gap(), choices, width=79, height=17, title="SSH keys")]

    def keys(self) -> Keys:
        return "Press a number to forget that key", self.leave(None)
