"""The last screen. It stays for a moment, because a host redraws as soon as the door exits."""

from door.screens.day_end import when_the_day_turns
from door.screens.page import ENTER, Page, Verbatim
from door.session.call import Call

_SHOWN_MS = 1200


class Goodbye(Page):
    key_elsewhere = ENTER

    def __init__(self, call: Call) -> None:
        board = call.settings.board_name
        thanks = f"Thanks for playing, {call.name}." if call.player else "Thanks for playing."
        lines = [Verbatim(thanks), "", Verbatim(f"Back to {board}" if board else "Goodbye!")]
        next_daily = f"A new daily challenge is dealt {when_the_day_turns(call.clock)}"
        super().__init__(call, "goodbye", lines, next_daily)
        self._until = call.clock.now + _SHOWN_MS

    def press(self, key: str) -> None:
        self.close(ENTER)

    def tick(self) -> None:
        if self.call.clock.now >= self._until:
            self.close(ENTER)

    def next_tick(self) -> int:
        return self._until - self.call.clock.now
