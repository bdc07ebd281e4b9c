"""The first screen. Any key closes it."""

from collections.abc import Sequence

from ansi_art.canvas import WIDTH
from ansi_art.widgets import unstressed
from door.features.accounts import key_queries
from door.session.call import Call
from door.store import players
from door.ui.layout import in_pairs
from door.ui.page import ENTER, Page
from games.catalogue import GAMES, tagline
from games.spec import GameSpec


def _credits(specs: Sequence[GameSpec]) -> str:
    """The designers are left out if there is no room. Each game's opening names them too."""
    in_full = ", and ".join(
        f"[{spec.title}] after {spec.designer}" if spec.designer else f"[{spec.title}]"
        for spec in specs
    )
    if len(unstressed(in_full)) <= WIDTH:
        return in_full
    return " and ".join(f"[{spec.title}]" for spec in specs)


class Title(Page):
    key_elsewhere = ENTER

    def __init__(self, call: Call) -> None:
        lines = [f"[Rampdoor]: {tagline()}", *map(_credits, in_pairs(list(GAMES.values())))]
        switch = "  [P] plain text, for screen readers" if call.info.ansi else ""
        super().__init__(call, "title", lines, f"Press [Enter] to begin{switch}")

    def describe(self) -> list[str]:
        *lines, _ = super().describe()
        switch = ", or P for ANSI" if self.call.info.ansi else ""
        if self.call.terminal.display.plain_for_size:
            lines.append("Enlarge the window to 80x24 for ANSI.")
            switch = ""
        return [*lines, f"Press Enter to begin{switch}."]

    def press(self, key: str) -> None:
        self.close(ENTER if self.call.terminal.display.plain_for_size else key.lower())


async def show_title(call: Call) -> bool:
    """Return whether the caller chose between ANSI and plain text."""
    await _recall_options(call)
    chose_display = False
    while not call.info.game and await Title(call) == "p" and call.info.ansi:
        options = call.terminal.options
        call.terminal.use(options._replace(plain=not options.plain))
        chose_display = True
    return chose_display


async def _recall_options(call: Call) -> None:
    """This comes before the title, so that a screen reader is never sent a picture."""
    jobs = call.jobs.with_options(timeout=0)  # A locked store must not delay the first screen.
    if call.player:
        reading = jobs.read(players.look_up, call.player)
    elif call.info.ssh_key:
        reading = jobs.read(key_queries.owner, call.info.ssh_key)
    else:
        return
    if player := await call.or_else(reading, None):
        call.terminal.use(player.options)
