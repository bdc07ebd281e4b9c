"""The caller's own settings. They take effect at once, so their effect can be seen."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial

from ansi_art.canvas import BLANK
from door.board.options import ENCODING_CHOICES
from door.features.accounts import key_queries
from door.features.accounts.key_flow import forget_keys
from door.features.accounts.password_flow import change_password
from door.session.call import Call
from door.session.screen import Action
from door.store.database import StoreError
from door.store.players import PlayerRef
from door.ui.blocks import Gap, Panel, Picture, Spare
from door.ui.choices import Switch
from door.ui.keys import Keys
from door.ui.page import TO_PLAIN_TEXT, Body, Page
from games.catalogue import GAMES
from games.protocol import Cue


def on_or_off(value: bool) -> str:
    return "on" if value else "off"


def switch_sound(call: Call) -> str:
    call.change_options(sound=not call.terminal.options.sound)
    call.play_sounds(Cue.SCORE)
    return f"Sound is {on_or_off(call.terminal.options.sound)}."


AccountFlow = Callable[[Call, PlayerRef], Awaitable[None]]


class OptionsScreen(Page[AccountFlow | None]):
    art, title = "options", "Options."

    def __init__(self, call: Call, *, remembered: str = "") -> None:
        super().__init__(call)
        self._remembered = remembered

    def _flip(self, name: str) -> Callable[[], None]:
        call = self.call
        return lambda: call.change_options(**{name: not getattr(call.terminal.options, name)})

    def _next_encoding(self) -> None:
        place = ENCODING_CHOICES.index(self.call.terminal.options.encoding)
        self.call.terminal.confirm_encoding()
        self.call.change_options(encoding=ENCODING_CHOICES[(place + 1) % len(ENCODING_CHOICES)])

    def _switches(self) -> Iterator[Switch]:
        call, terminal = self.call, self.call.terminal
        options, is_page = terminal.options, call.info.own_page
        sound = Action("s", "Sound", partial(switch_sound, call))
        meaning = "Music on SyncTERM and in a browser, a bell elsewhere"
        yield Switch(sound, on_or_off(options.sound), "Short tunes" if is_page else meaning)
        marks = Action("m", "Colour marks", self._flip("marks"))
        meaning = "A symbol for each colour" + "; always on in ASCII" * (not is_page)
        yield Switch(marks, on_or_off(terminal.draw_options.marks), meaning)
        # Our own web page has one character set, and its mouse is always on.
        if not is_page:
            value = terminal.display.encoding.upper() + " (auto)" * (options.encoding == "auto")
            encoding = Action("e", "Character set", self._next_encoding)
            yield Switch(encoding, value, "Change it if the pictures look scrambled")
        if call.info.ansi:
            plain = Action("p", "Plain text", self._flip("plain"), asks=TO_PLAIN_TEXT)
            meaning = "Lines and no pictures, for screen readers"
            yield Switch(plain, on_or_off(self.is_plain), meaning)
        watchers = Action("w", "Watchers", self._flip("watchers"))
        meaning = "Other callers may" if options.watchers else "Nobody can"
        yield Switch(watchers, on_or_off(options.watchers), f"{meaning} watch you play, live")
        if not is_page:
            mouse = Action("u", "Use the mouse", self._flip("mouse"))
            meaning = "Click to choose and play; Shift selects text"
            yield Switch(mouse, on_or_off(options.mouse), meaning)

    def _colour_samples(self, width: int) -> list[bytes]:
        draw_options = self.call.terminal.draw_options
        keys = (spec.ui_class.colour_key(draw_options) for spec in GAMES.values())
        samples = [(sample + BLANK * 12)[:24] for sample in next(filter(None, keys), [])]
        across = width // 12
        rows = range(0, len(samples), across)
        return [BLANK * (width % 12 + 1) + b"".join(samples[i : i + across]) for i in rows]

    def body(self) -> Body:
        samples = Spare(Picture(self._colour_samples))
        return [Panel(Gap(), *self._switches(), Gap(), samples, width=65, height=17)]

    def keys(self) -> Keys:
        call = self.call
        keys: list[Action | str] = [
            "Kept for your next call" if call.player else "For this call only"
        ]
        if call.player and call.info.identity is None:
            keys.append(Action("c", "change password", self.closing(change_password)))
        if self._remembered:
            keys.append(Action("k", self._remembered, self.closing(forget_keys)))
        return [*keys, self.leave(None)]


async def show_options(call: Call) -> None:
    while flow := await OptionsScreen(call, remembered=await _remembered(call)):
        assert call.player, "a guest has no account to change"
        await flow(call, call.player)


async def _remembered(call: Call) -> str:
    """The word for what signs the player in. The options do not wait for a locked store."""
    if call.player:
        with suppress(StoreError):
            jobs = call.jobs.with_options(timeout=0)
            kinds = key_queries.kinds(await jobs.read(key_queries.of_player, call.player))
            return "sign-ins" if " and " in kinds else kinds
    return ""
