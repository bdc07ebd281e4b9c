"""Prints screens as plain lines, for a terminal without ANSI, a narrow one or a screen reader."""

import textwrap
import unicodedata
from collections.abc import Iterable
from itertools import islice

from ansi_art.glyphs import ascii_text, whole_text


def split_prompt(description: list[str]) -> tuple[str, str]:
    """A screen's question, and what has been typed so far, which follows the question's colon."""
    question, colon, typed = (description or [""])[-1].partition(":")
    return question + colon, typed


def _wrap(line: str, width: int) -> list[str]:
    if line.isascii():
        return textwrap.wrap(line, width, break_on_hyphens=False) or [""]
    import wcwidth  # It is slow to load, and most calls never need it.

    return wcwidth.wrap(line, width, break_on_hyphens=False) or [""]


def _can_rub_out(text: str) -> bool:
    """A backspace goes back one column, and never to the row above."""
    return "\n" not in text and not any(
        unicodedata.east_asian_width(c) in "WF" or unicodedata.category(c) in ("Mn", "Me", "Cf")
        for c in text
    )


def _wrap_prompt(prompt: str, width: int) -> str:
    """The spaces at its end are kept, because the cursor waits after them."""
    *rows, last = _wrap(prompt, width)
    return "\r\n".join([*rows, (last + prompt[len(prompt.rstrip()) :])[:width]])


class PlainPrinter:
    """The last line of a screen is its prompt, and the cursor waits at the end of it."""

    def __init__(self) -> None:
        self._screen: object = None
        self._lines: list[str] = []
        self._question: str | None = None
        self._prompt = ""  # As it was printed, with its line ends.

    def forget(self) -> None:
        self._screen = None

    def forget_prompt(self) -> None:
        self._question = None

    def show(self, screen: object, description: list[str], width: int, encoding: str) -> bytes:
        # CP437 is often only a guess about a terminal that has no ANSI, and ASCII always suits.
        spell = whole_text if encoding == "utf-8" else ascii_text
        *lines, prompt = map(spell, description or [""])
        if screen is not self._screen:
            news = ["", *filter(None, lines)]
        elif lines[:1] != self._lines[:1]:
            # A new first line is a new page, which may repeat some lines of the last one.
            news = [*filter(None, lines)]
        else:
            news = [line for line in lines if line and line not in self._lines]
        question, _ = split_prompt([prompt])
        prompt = _wrap_prompt(prompt, width)
        kept = len(prompt)
        while not self._prompt.startswith(prompt[:kept]):
            kept -= 1
        rubbed_out = self._prompt[kept:]
        if question == self._question and not news and _can_rub_out(rubbed_out):
            text = "\b \b" * len(rubbed_out) + prompt[kept:]
        else:
            text = "\r\n".join(["", *(row for line in news for row in _wrap(line, width)), prompt])
        self._screen, self._lines, self._question, self._prompt = screen, lines, question, prompt
        return text.encode()


LINE_END = "line end"  # In the queue of keys, an Enter that has other keys before it on its line.
_LONGEST_REST = 8


def mark_line_ends(keys: list[str]) -> list[str]:
    """The keys are those of one read."""
    return [
        LINE_END if key == "enter" and before != "enter" else key
        for before, key in zip(["enter", *keys], keys, strict=False)
    ]


def keys_to_skip(first: str, following: Iterable[str]) -> int:
    """A line's first key has said it all if only spaces follow, or the rest of yes or no."""
    following = list(islice(following, _LONGEST_REST))
    if LINE_END not in following:
        return 0
    rest = following[: following.index(LINE_END)]
    line = (first + "".join(rest).rstrip()).lower()
    return len(rest) if line in (first.lower(), "yes", "no") else 0
