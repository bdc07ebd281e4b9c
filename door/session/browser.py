"""A caller's browser, as their call and the web port both know it."""

from collections.abc import Callable


class Browser:
    """A call has one only if our own page made it. It never holds the cookie's secret."""

    def __init__(
        self, name: str, key: str, *, is_back: bool, tell_page: Callable[[dict[str, object]], None]
    ) -> None:
        self.name = name  # Such as "Firefox on Android".
        self.key = key  # The hash of its secret, if it has one. The store may not know it.
        self.is_back = is_back  # The page was reloaded, or has had a call before this one.
        self.is_remembered = False
        self.ticket = ""  # While this is set, the page may trade it for a new secret.
        self.key_on_trial = ""  # Of that secret, until the browser has shown that it keeps it.
        self._tell_page = tell_page

    def recognise(self) -> None:
        """The page then shows Sign out."""
        self.is_remembered = True
        self._tell_page({"isRemembered": True})

    def send_ticket(self, ticket: str) -> None:
        self.ticket, self.key_on_trial = ticket, ""
        self._tell_page({"ticket": ticket})
