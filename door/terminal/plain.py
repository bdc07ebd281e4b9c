"""Prints screens as plain lines, for a terminal without ANSI or a screen reader."""

import textwrap

from ansi_art.canvas import WIDTH
from ansi_art.glyphs import safe_text, transcode


class PlainPrinter:
    """The last line of a screen is its prompt, and the cursor waits at the end of it."""

    def __init__(self) -> None:
        self._screen: object = None
        self._lines: list[str] = []
        self._prompt = ""

    def forget(self) -> None:
        self._screen = None

    def show(self, screen: object, description: list[str]) -> bytes:
        *lines, prompt = map(safe_text, description or [""])
        if screen is not self._screen:
            news = ["", *filter(None, lines)]
        else:
            news = [line for line in lines if line and line not in self._lines]
        kept = len(prompt)
        while not self._prompt.startswith(prompt[:kept]):
            kept -= 1
        typing = ":" in prompt[:kept] or prompt == self._prompt
        if typing and not news:
            text = "\b \b" * (len(self._prompt) - kept) + prompt[kept:]
        else:
            wrapped = [part for line in news for part in textwrap.wrap(line, WIDTH) or [""]]
            text = "\r\n".join(["", *wrapped, prompt])
        self._screen, self._lines, self._prompt = screen, lines, prompt
        return transcode(text.encode("cp437"), "ascii")
