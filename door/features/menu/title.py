"""The first screen. Any key closes it."""

from collections.abc import Sequence

from ansi_art.canvas import WIDTH
from ansi_art.widgets import unstressed
from door.session.call import Call
from door.session.screen import Action
from door.store import players
from door.ui.blocks import Spare, Spoken
from door.ui.keys import KEY, Keys
from door.ui.page import ENTER, TO_PLAIN_TEXT, Body, Page
from games.catalogue import FEW, GAMES, Credit, tagline
from games.spec import GameSpec
from games.words import listed_within


def _credits(specs: Sequence[Credit]) -> str:
    """The designers are left out if there is no room. Each game's opening names them too."""
    in_full = ", and ".join(
        f"[{spec.title}] after {spec.designer}" if spec.designer else f"[{spec.title}]"
        for spec in specs
    )
    if len(unstressed(in_full)) <= WIDTH:
        return in_full
    return " and ".join(f"[{spec.title}]" for spec in specs)


class Title(Page[bool]):
    """Any key closes it, with whether the caller asked to switch between ANSI and plain text."""

    art, key_elsewhere = "title", ENTER

    def body(self) -> Body:
        specs = GAMES.at_a_glance()
        lines = [_credits(specs[first : first + 2]) for first in range(0, len(specs), 2)]
        if len(specs) > FEW:
            lines = [listed_within([f"[{spec.title}]" for spec in specs], WIDTH)]
        is_small = self.call.terminal.display.plain_for_size
        advice = Spoken("Enlarge the window to 80x24 for ANSI." if is_small else "")
        if linked := linked_daily(self.call):
            lines = [f"Today's [{linked.title}] daily is waiting."]
        return f"[Rampdoor]: {tagline()}", *map(Spare, lines), advice

    def keys(self) -> Keys:
        begin = Action(ENTER, f"Press {KEY} to begin", self.closing(False), button="begin")
        if not self.call.info.ansi or self.call.terminal.display.plain_for_size:
            return [begin]
        switch = Action(
            "p",
            "plain text, for screen readers",
            self.closing(True),
            asks=TO_PLAIN_TEXT,
            button=None,  # The page has its own, which asks nothing.
        )
        return begin, switch

    def prompt(self) -> str:
        return f"Press Enter to begin{', or P for ANSI' if self.action_for('p') else ''}."

    def press(self, key: str) -> None:
        if self._asked or self.action_for(key):
            super().press(key)
        else:
            self.close(False)


async def show_title(call: Call) -> bool:
    """Return whether the caller chose between ANSI and plain text."""
    is_known = await _recall_options(call)
    if is_known and (browser := call.info.browser):
        browser.recognise()
        return False
    chose_display = False
    while not call.info.game and await Title(call):
        options = call.terminal.options
        call.terminal.use(options._replace(plain=not options.plain))
        chose_display = True
    return chose_display


def linked_daily(call: Call) -> GameSpec | None:
    """A link to an unknown game, or to a door of one game, makes an ordinary call."""
    name = call.info.linked_daily
    return GAMES.get(name) if name and not call.info.game else None


async def _recall_options(call: Call) -> bool:
    """Before the title, so that a screen reader is sent no picture. False for a stranger."""
    jobs = call.jobs.with_options(timeout=0)  # A locked store must not delay the first screen.
    if call.player:
        reading = jobs.read(players.look_up, call.player)
    elif call.info.key:
        reading = jobs.read(players.owner_of_key, call.info.key)
    else:
        return False
    if player := await call.or_else(reading, None):
        call.use_players_options(player.options)
    return player is not None
