"""Signing in by an SSH key, remembering one, and forgetting them."""

from ansi_art.canvas import Canvas, cells
from ansi_art.colours import BLUE, CYAN, LIGHT_GREEN, WHITE
from ansi_art.widgets import key_line, keycap, panel
from door.board import time_zone
from door.board.log import BANNED_SIGN_IN, KEY_FORGOTTEN, KEY_REMEMBERED, KEY_SIGN_IN
from door.features.accounts import key_queries as ssh_keys
from door.features.accounts import queries as accounts
from door.features.accounts.key_queries import MAX_KEYS, SshKey
from door.session.call import Call
from door.session.endings import BANNED, EndCall
from door.session.screen import Screen
from door.store.database import StoreError
from door.store.players import PlayerRef
from door.ui.page import LEAVE_KEYS, Page, Verbatim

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
        "",
        "Remember this key? ([y]/[N])",
    ]
    return await Page(call, "banner", lines, "[Y] remember it  [Enter] not now", "ynq") == "y"


async def forget_keys(call: Call, player: PlayerRef) -> None:
    try:
        while keys := await call.jobs.read(ssh_keys.of_player, player):
            if not (key := await SshKeysScreen(call, keys)):
                return
            lines = [Verbatim(key.fingerprint), "", "Forget this key? ([y]/[N])"]
            if await Page(call, "banner", lines, "[Y] forget it  [Enter] keep it", "ynq") == "y":
                await call.jobs.write(ssh_keys.forget, player, key.fingerprint)
                call.log_event(KEY_FORGOTTEN, call.name)
                call.tell("That key is forgotten.")
    except StoreError:
        call.tell("Accounts cannot be reached just now. Please try again.")


_ABOUT = "Each of these signs you in with no password."


class SshKeysScreen(Screen[SshKey | None]):
    def __init__(self, call: Call, keys: list[SshKey]) -> None:
        super().__init__(call)
        self._keys = {str(number): key for number, key in enumerate(keys, 1)}

    def press(self, key: str) -> None:
        if key in self._keys:
            self.close(self._keys[key])
        elif key.lower() in LEAVE_KEYS:
            self.close(None)

    def _is_in_use(self, key: SshKey) -> bool:
        return key.fingerprint == self.call.info.ssh_key

    def draw(self) -> Canvas:
        canvas = self.call.gallery.page("options")
        panel(canvas, 0, 5, 79, 17, "SSH keys")
        canvas.centre(7, cells(_ABOUT, WHITE))
        canvas.text(7, 9, "Fingerprint", CYAN)
        canvas.text(59, 9, "Added", CYAN)
        for y, (number, key) in enumerate(self._keys.items(), 10):
            canvas.put(3, y, keycap(number, BLUE) + cells(f" {key.fingerprint}", WHITE))
            canvas.text(59, y, str(time_zone.day_of(key.added)), CYAN)
            canvas.add_region(3, y, 73, 1, number)
            if self._is_in_use(key):
                canvas.text(70, y, "in use", LIGHT_GREEN)
        numbers = "[1]" if len(self._keys) == 1 else f"[1]-[{len(self._keys)}]"
        key_line(canvas, f"{numbers} forget that key  [Enter] done")
        return canvas

    def describe(self) -> list[str]:
        rows = [
            f"{number}: Added {time_zone.day_of(key.added)}"
            f"{', in use' if self._is_in_use(key) else ''}. {key.fingerprint}"
            for number, key in self._keys.items()
        ]
        return [f"SSH keys. {_ABOUT}", *rows, "Press a number to forget it, or Enter when done."]
