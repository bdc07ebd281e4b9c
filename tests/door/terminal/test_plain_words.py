"""Anybody's words in plain text."""

import subprocess
import sys

import pytest
from wcwidth import wcswidth

from door.terminal.plain import PlainPrinter

WORDS = "Café night — prize €20. Привет!"


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [
        ("utf-8", WORDS),
        ("cp437", "Cafe night - prize EUR20. Privet!"),
        ("ascii", "Cafe night - prize EUR20. Privet!"),
    ],
)
def test_they_are_whole_in_unicode_and_else_in_their_nearest_letters(encoding, shown):
    assert shown in PlainPrinter().show("screen", [WORDS, "Go on."], 79, encoding).decode()


def test_nothing_that_a_terminal_obeys_is_sent_but_a_joiner_is():
    sent = PlainPrinter().show("screen", ["a\x1b\x9b\u202e\r\ud800\u200cb"], 79, "utf-8")
    assert sent.decode().strip() == "a?\u200cb"


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_no_row_is_wider_than_the_window(encoding):
    line = "漢字" * 30 + " Щи €€€ x\u0302" * 9
    sent = PlainPrinter().show("screen", [line, line], 21, encoding).decode()
    assert max(map(wcswidth, sent.split("\r\n"))) in (20, 21)
    assert sent.count("漢" if encoding == "utf-8" else "Han") >= 50


def test_a_backspace_never_leaves_half_a_character():
    printer = PlainPrinter()
    printer.show("screen", ["Name: 漢é"], 79, "utf-8")
    assert printer.show("screen", ["Name: 漢"], 79, "utf-8") == b"\b \b"
    assert printer.show("screen", ["Name: "], 79, "utf-8") == b"\r\nName: "


def test_ascii_text_and_art_load_no_library():
    program = """if True:
        import sys
        from ansi_art.canvas import cells
        from door.terminal.plain import PlainPrinter
        cells("░▒▓ Café"), PlainPrinter().show(1, ["Hello", "Name: "], 79, "ascii")
        sys.exit(bool({"anyascii", "wcwidth"} & set(sys.modules)))"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
