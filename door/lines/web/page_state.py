"""What our page cannot see from the terminal's bytes. It is sent as JSON whenever it changes."""

from door.session.session import Session


def page_state(session: Session) -> dict[str, object] | None:
    """None means that there is nothing new to say, because the call is between screens."""
    if (screen := session.screen) is None:
        return None
    field = screen.field
    typing = "" if field is None else "password" if field.secret else "text"
    return {"plain": session.call.terminal.display.plain, "typing": typing}
