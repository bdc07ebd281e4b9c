"""Sound games pass the check, and each broken one fails it for the right reason."""

import re

import pytest

from door.testing import check_game
from games.catalogue import DICE, GAMES, RAMPCUBE
from tests.summit import SUMMIT

CARD = 'return 1 + draw(self.seed, "cards", self.guesses, 13)'
SCORING = "self.points += 10 * self.run"
INTERPRET = "return MOVES.get(key)"
BLANK = "Canvas.blank(self.draw_options.size)"
OUTCOME = "canvas.centre(15, cells(self.outcome(), YELLOW))"
SHARED = "GUESSES = 10"
WIDE_AND_PLAIN = [("__init__", "narrow=True", "narrow=False")]
CLOCK = """running = property(lambda self: not self.over)

    def advance(self, until):
        self.now, self.points = until, self.points + (until - self.now) // 1000

    def play("""


@pytest.mark.parametrize("spec", [DICE, RAMPCUBE, SUMMIT], ids=lambda spec: spec.name)
def test_a_sound_game_passes(spec):
    before = dict(GAMES)
    check_game(spec, games=4)
    assert dict(GAMES) == before


TICKS = """now, next_tick = 0, 150

    @property
    def running(self):
        return self.guesses > 0 and not self.over

    def advance(self, until):
        while self.running and self.now < until:
            self.now = min(until, self.next_tick)
            if self.now == self.next_tick:
                self.next_tick += 150
                self.points += 1
                self.has_quit = self.now >= 3000

    def play("""


def test_a_real_time_game_that_ticks_as_the_manual_says_passes(packages):
    packages.install(
        "hop",
        ("__init__", "narrow=True", "narrow=True, real_time=True"),
        ("rules", "def play(", TICKS),
    )
    check_game(GAMES["hop"])


BROKEN = {
    "dice of its own": (
        "chance from outside the seed",
        ("rules", SCORING, "import random; self.points += random.randrange(10**6)"),
    ),
    "one generator for every game": (
        "chance from outside the seed",
        ("rules", "self.seed = seed", "self.seed = seed; import random; random.seed(seed)"),
        ("rules", SCORING, "import random; self.points += random.randrange(10**6)"),
    ),
    "a hash of the seed": (
        "chance from outside the seed",
        ("rules", SCORING, "self.points += hash(self.seed) % 10**6"),
    ),
    "a UI that scores": (
        "replays differently",
        ("ui", INTERPRET, f"self.game.points += 1; {INTERPRET}"),
    ),
    "a clock that rounds at each step": (
        "replays differently",
        ("__init__", "narrow=True", "narrow=True, real_time=True"),
        ("rules", "def play(", CLOCK),
    ),
    "a clock that the entry does not declare": (
        "needs real_time=True",
        ("rules", "def play(", CLOCK),
    ),
    "a move with a space": ("cannot be stored", ("rules", '"higher"', '"go higher"')),
    "a move that is no word": ("cannot be stored", ("rules", '"higher"', "(1, 2)")),
    "a move that the rules refuse": ("refused a move", ("ui", '"u": HIGHER', '"u": "other"')),
    "a long line": (
        "narrow picture overflows: 'word word",
        ("ui", "cells(self.outcome(), YELLOW)", 'cells("word " * 9)'),
    ),
    "a row too many": ("wide picture overflows: 'x'", ("ui", OUTCOME, 'canvas.text(0, 40, "x")')),
    "words under the status line": (
        "last row",
        ("ui", OUTCOME, 'canvas.text(0, len(canvas.rows) - 1, "x")'),
    ),
    "only a wide picture": ("narrow picture is 79x24", ("ui", BLANK, "Canvas()")),
    "a quit that is ignored": (
        "quitting does not end it",
        ("rules", "self.has_quit = True", "pass"),
    ),
    "a quit that is refused later on": (
        "quitting does not end it",
        ("rules", "if self.over or", "if self.over or (move == QUIT and self.guesses) or"),
    ),
    "a question that never goes": (
        "back_out",
        ("ui", "def progress", "def back_out(self): return True\n\n    def progress"),
        ("rules", SHARED, "GUESSES = 1000"),
    ),
    "a clock that never stops": (
        "running must be false",
        ("__init__", "narrow=True", "narrow=True, real_time=True"),
        ("rules", "def play(", CLOCK.replace("not self.over", "True")),
    ),
    "a button for no key": (
        "has the key 'space'",
        ("ui", "def tally", "def buttons(self): return [SPACE]\n\n    def tally"),
        (
            "ui",
            "MOVES = ",
            "from games.protocol import Button\nSPACE = Button('space', 'Go')\nMOVES = ",
        ),
    ),
    "a clock that never starts": (
        "clock never ran",
        ("__init__", "narrow=True", "narrow=True, real_time=True"),
        ("rules", "def play(", CLOCK.replace("running", "runing")),
    ),
    "a move on the door's key": ("door's own key 'c'", ("ui", '"up": HIGHER, "u"', '"c"')),
    "only an arrow": ("plain text has no arrows", ("ui", '"u": HIGHER, ', ""), *WIDE_AND_PLAIN),
    "one string for lines": (
        "describe must be a list",
        ("ui", "return [self.progress()", 'return "words" or [self.progress()'),
        *WIDE_AND_PLAIN,
    ),
    "seconds between frames": (
        "whole milliseconds",
        ("ui", "def tally", "def next_frame(self, now): return 0.15\n\n    def tally"),
    ),
    "no hint": ("it has no hint", ("__init__", "narrow=True", "narrow=True, hints=True")),
    "a method for a property": (
        "milestone must be a property",
        ("rules", "@property\n    def milestone", "def milestone"),
    ),
    "no picture": ("must be a Canvas, not None", ("ui", "return canvas", "pass")),
    "a number for words": ("crashed.*hop/ui.py", ("ui", OUTCOME, "canvas.text(3, 3, 7)")),
    "no super": ("must call super", ("ui", "super().__init__(draw_options, mode, can_save)", "")),
    "half a point": ("score must be a whole number", ("rules", SCORING, "self.points += 0.5")),
    "a crash": ("ZeroDivisionError.*rules.py, line", ("rules", SCORING, "1 / (self.guesses - 4)")),
    "a crash at the end": ("KeyError.*ui.py", ("ui", 'return [("Longest', '{}[0]; return [("L')),
    "a long lesson": ("lesson 'Higher or lower' overflows", ("lessons", "[13].", "[13]. And so.")),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_game_fails_for_that_reason_alone(packages, fault):
    reason, *edits = BROKEN[fault]
    packages.install("hop", *edits)
    with pytest.raises(AssertionError, match=reason) as failure:
        check_game(GAMES["hop"], games=2)
    shows_in_each_layout = re.search("overflows|row|Canvas", reason)
    assert len(str(failure.value).splitlines()) == 1 or shows_in_each_layout


def test_the_command_says_what_is_wrong(packages, rampdoor):
    packages.install("hop")
    packages.install("skip", ("rules", "self.has_quit = True", "pass"))
    packages.install("jump", ("ui", "UI = View", ""))
    assert rampdoor("check-game", "hop")[:2] == (0, "Nothing was found wrong with Hop.\n")
    result = rampdoor("check-game", "skip", "--games", 1)
    assert result.status == 1 and "Skip: quitting does not end it" in result.out
    assert "has no attribute 'UI'" in rampdoor("check-game", "jump").refusal
    assert "these are: dice, rampcube, hop, skip" in rampdoor("check-game", "leap").refusal
