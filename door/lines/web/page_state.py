"""What our page and the door tell each other besides the terminal's bytes."""

import json
import re
from itertools import count
from typing import Any

from door.session.buttons import Button
from door.session.screen import Screen
from door.session.session import Session

# The page's messages are sequences that no terminal sends, so the session makes nothing of them.
_SHOW_PICTURE = b"\x1b[?1p"
_WINDOW = re.compile(rb"\x1b\[\?2;(\d{1,3});(\d{1,3});(\d)p")  # Columns, rows and the pointer.
_PRESS = re.compile(rb"\x1b\[\?3;(\d{1,9})p")
_MOUSE, _FINGER = 1, 2


class PageState:
    """What the page cannot see from the bytes. It is sent as JSON whenever it changes."""

    def __init__(self, session: Session, window: str = "") -> None:
        """`window` comes with the socket's address, so that the first frame suits it."""
        self._session = session
        self._bytes_received = self._pointer = self._screen_number = 0
        self._state: dict[str, object] | None = None
        self._screen: Screen[Any] | None = None
        # A button keeps its number only while it is shown, so a late press finds nothing.
        self._numbers = count(1)
        self._buttons: dict[Button, int] = {}
        self._regions: list[tuple[int, ...]] | None = None
        self._obey(f"\x1b[?2;{window}p".encode(errors="replace"))

    @property
    def message(self) -> str:
        return json.dumps(self._state or {"plain": False, "typing": ""})

    @property
    def is_unsettled(self) -> bool:
        """Whether keys, such as the rest of a paste, are still waiting to go into an answer."""
        screen = self._session.screen
        return bool(screen and screen.field and self._session.busy)

    def note_input(self, data: bytes) -> None:
        """Call before the session receives the same bytes."""
        self._bytes_received += len(data)
        if not (self._screen and self._screen.in_play):
            self._regions = None
        if data.endswith(b"p"):
            self._obey(data)

    def _obey(self, data: bytes) -> None:
        terminal = self._session.call.terminal
        if data == _SHOW_PICTURE:
            terminal.use(terminal.options._replace(plain=False))
        elif window := _WINDOW.fullmatch(data):
            columns, rows, self._pointer = map(int, window.groups())
            terminal.draw_options.touch = self._pointer == _FINGER
            terminal.display.resize(columns, rows)
            self._regions = None
        elif (press := _PRESS.fullmatch(data)) and self._screen:
            for button, number in self._buttons.items():
                if number == int(press[1]):
                    self._session.press_button(self._screen, button)

    def update(self) -> bool:
        """Return whether the message has changed. Between screens there is nothing new to say."""
        session, screen = self._session, self._session.screen
        if session.ending and session.ending.link:
            state = (self._state or {}) | {"goTo": session.ending.link}
        elif screen is None:
            return False
        else:
            state = {"plain": session.call.terminal.display.plain} | self._of_field(screen)
            if self._pointer:
                state |= self._of_call(screen) | self._for_pointer(screen)
        has_changed, self._state = state != self._state, state
        return has_changed

    def _of_call(self, screen: Screen[Any]) -> dict[str, object]:
        call = self._session.call
        display, game = call.terminal.display, call.activity.game
        return {
            "size": (min(display.size.width, display.columns - 1), display.size.height),
            "inGame": game is not None,
            # A guest's game is not stored, so leaving the page would lose it.
            "wouldLoseGame": call.player is None and (game is not None or screen.can_be_kept),
        }

    def _of_field(self, screen: Screen[Any]) -> dict[str, object]:
        call, field = self._session.call, screen.field
        if field is None:
            return {"typing": ""}
        state: dict[str, object] = {
            "typing": "password" if field.secret else "text",
            "question": {
                **screen.question()._asdict(),
                "purpose": field.purpose,
                "handle": call.name if call.player else "",
            },
        }
        if not self._session.busy:
            # The count tells the page whether more of its keys are still on their way.
            state["answer"] = {
                "echo": field.echo,
                "limit": field.limit,
                "bytesReceived": self._bytes_received,
            }
        return state

    def _for_pointer(self, screen: Screen[Any]) -> dict[str, object]:
        if screen is not self._screen:
            self._screen, self._buttons, self._regions = screen, {}, None
            self._screen_number += 1
        buttons = self._session.buttons()
        if buttons != list(self._buttons):
            known, self._regions = self._buttons, None
            self._buttons = {each: known.get(each) or next(self._numbers) for each in buttons}
        state: dict[str, object] = {
            "screen": self._screen_number,
            "live": screen.in_play,
            "scrolls": screen.takes_wheel,
            "buttons": [
                each._asdict() | {"number": number, "share": each.share and each.share._asdict()}
                for each, number in self._buttons.items()
            ],
        }
        if self._pointer == _MOUSE:
            if self._regions is None:  # Finding them costs as much as a frame.
                self._regions = [each[:4] for each in screen.click_regions() if each.key]
            state["regions"] = self._regions
        return state
