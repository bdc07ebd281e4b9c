"""What our page and the door tell each other besides the terminal's bytes."""

import json

from door.session.session import Session

# The page's way out of plain text, which works on every screen. It is no key of any terminal.
_SHOW_PICTURE = b"\x1b[?1p"


class PageState:
    """What the page cannot see from the bytes. It is sent as JSON whenever it changes."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._bytes_received = 0
        self._state: dict[str, object] | None = None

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
        if data == _SHOW_PICTURE:
            terminal = self._session.call.terminal
            terminal.use(terminal.options._replace(plain=False))

    def update(self) -> bool:
        """Return whether the message has changed. Between screens there is nothing new to say."""
        session = self._session
        if session.screen is None:
            return False
        field = session.screen.field
        typing = "" if field is None else "password" if field.secret else "text"
        state: dict[str, object] = {"plain": session.call.terminal.display.plain, "typing": typing}
        if field and not session.busy:
            # The count tells the page whether more of its keys are still on their way.
            state["answer"] = {
                "echo": field.echo,
                "limit": field.limit,
                "bytesReceived": self._bytes_received,
            }
        has_changed, self._state = state != self._state, state
        return has_changed
