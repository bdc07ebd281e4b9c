"""Prints screens as plain lines, for a terminal without ANSI, a narrow one or a screen reader."""

import textwrap
from collections.abc import Iterable
from itertools import islice

from ansi_art.glyphs import safe_text, transcode


def split_prompt(description: list[str]) -> tuple[str, str]:
    """A screen's question, and what has been typed so far, which follows the question's colon."""
    question, colon, typed = (description or [""])[-1].partition(":")
    return question + colon, typed


def _wrap(line: str, width: int) -> list[str]:
    return textwrap.wrap(line, width, break_on_hyphens=False) or [""]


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
        self._prompt = ""  # This is the prompt as it was printed, with its line ends.

    def forget(self) -> None:
        self._screen = None

    def forget_prompt(self) -> None:
        self._question = None

    def show(self, screen: object, description: list[str], width: int) -> bytes:
        *lines, prompt = map(safe_text, description or [""])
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
        # A backspace cannot return to the row above, so then the prompt is printed afresh.
        if question == self._question and not news and "\n" not in rubbed_out:
            text = "\b \b" * len(rubbed_out) + prompt[kept:]
        else:
            text = "\r\n".join(["", *(row for line in news for row in _wrap(line, width)), prompt])
        self._screen, self._lines, self._question, self._prompt = screen, lines, question, prompt
        return transcode(text.encode("cp437"), "ascii")


LINE_END = "line end"  # This stands in the queue of keys for such an Enter.
_LONGEST_REST = 8


def mark_line_ends(keys: list[str]) -> list[str]:
    """Take the keys of one read, and mark each Enter that has other keys before it on its line."""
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
