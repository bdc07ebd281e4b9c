"""The pages that only tell the caller something, or ask one thing."""

from collections.abc import Sequence
from typing import NamedTuple

from ansi_art.colours import LIGHT_RED
from door.session.call import Call
from door.session.screen import Action, Ask, Field
from door.ui.blocks import Entry, Gap, Panel, Spoken, Stack, Text, Verbatim
from door.ui.keys import Keys
from door.ui.page import ENTER, Body, Page

BACK = ("q", "esc")


class Answer(NamedTuple):
    key: str
    label: str
    also: Sequence[str] = ()
    destroys: bool = False
    button: str = ""
    exact: bool = False


GO_ON = Answer(ENTER, "go on", also=(" ", *BACK))


class Question(Page[str]):
    """A picture with a few lines under it. It closes with the key of an answer."""

    def __init__(
        self, call: Call, lines: Sequence[str], *answers: Answer, art: str = "banner"
    ) -> None:
        super().__init__(call)
        self.art, self._lines, self._answers = art, lines, answers

    def body(self) -> Body:
        minutes = self.call.limits.minutes_left
        # The menu tells a plain-text caller their time, but with --game there is no menu.
        status = Spoken(f"Time left {minutes} min." if minutes and self.call.info.game else "")
        if self.art == "banner":
            # The banner is short, so a frame keeps the words from floating in an empty screen.
            return Panel(*self._lines, width=77, height=9), status
        return *self._lines, status

    def keys(self) -> Keys:
        return [
            Action(key, label, self.closing(key), also, destroys, button=button, exact=exact)
            for key, label, also, destroys, button, exact in self._answers
        ]


def message_page(call: Call, *lines: str) -> Question:
    return Question(call, lines, GO_ON)


def yes_or_no(call: Call, question: str, keys: str) -> str:
    """Buttons say the answers in words, so they need no keys."""
    return question if call.terminal.draw_options.touch else f"{question} {keys}"


async def confirm(
    call: Call, lines: Sequence[str], question: str, yes: str, no: str, *, art: str = "banner"
) -> bool:
    """Ask before something that cannot be undone. Only Y agrees."""
    answers = Answer("y", yes, destroys=True), Answer(ENTER, no, also=("n", " ", *BACK))
    question = yes_or_no(call, question, "([y]/[N])")
    return await Question(call, [*lines, "", question], *answers, art=art) == "y"


async def offer(
    call: Call, lines: Sequence[str], question: str, yes: str, no: str, *, art: str = "banner"
) -> bool:
    """Ask about something harmless. Enter agrees."""
    answers = Answer(ENTER, yes, also=("y", " ")), Answer("n", no, also=BACK)
    question = yes_or_no(call, question, "([Y]/[n])")
    return await Question(call, [*lines, "", question], *answers, art=art) == ENTER


class Prompt(Page[str | None]):
    """Asks for one line of typing. It closes with None if the caller goes back."""

    field: Field

    def __init__(
        self,
        call: Call,
        heading: str,
        lines: Sequence[str],
        label: str,
        field: Field,
        *,
        error: str = "",
        can_go_back: bool = True,
        if_empty: str = "",
    ) -> None:
        """`if_empty` says on Enter's button what an empty answer does."""
        super().__init__(call)
        self._heading, self._lines, self._label, self.field = heading, lines, label, field
        self._error, self._can_go_back, self._if_empty = error, can_go_back, if_empty

    def body(self) -> Body:
        error = Text(Verbatim(self._error), LIGHT_RED)
        parts: Body = *self._lines, Gap(2), Entry(self._label, self.field), Gap(), error
        return [Panel(*parts, width=65, height=13, title=self._heading)]

    def keys(self) -> Keys:
        go_on = "" if self.field.text else self._if_empty
        keys = [
            Action(ENTER, "go on", lambda: self.close(self.field.text), button=go_on),
            Action("backspace", "rub out", lambda: self.field.press("backspace"), button=None),
        ]
        if self._can_go_back:
            return [*keys, Action("esc", "back", self.closing(None))]
        return [*keys, Action("esc", "", self.field.clear)]

    def question(self) -> Ask:
        return Ask(self._label, Stack(*self._lines).describe(), self._error)

    def prompt(self) -> str:
        return f"{self._label}: {self.field.echo}"
