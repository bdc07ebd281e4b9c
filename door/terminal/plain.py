"""Prints screens as plain lines, for a terminal without ANSI, a narrow one or a screen reader."""

import textwrap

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
