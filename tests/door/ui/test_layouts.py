"""Nothing is cut off in either layout."""

import re

import pytest

from ansi_art.canvas import Canvas
from door.features.league import lease
from door.ui.blocks import Stack
from tests.door.calls import Emulator
from tests.door.ui.tour import ANNOUNCEMENT, NAMES, OWN, dial, screens


@pytest.fixture
def losses(monkeypatch):
    """Whatever is drawn past the edge of a canvas, or is given fewer rows than it needs."""
    found, put, draw = [], Canvas.put, Stack.draw

    def checked_put(canvas, x, y, packed):
        beyond = (
            packed
            if not 0 <= y < len(canvas.rows)
            else packed[: max(0, -2 * x)] + packed[2 * (canvas.width - x) :]
        )
        if re.search(rb"\w", beyond[::2]) and len(canvas.rows) > 1:
            found.append(packed[::2].decode("cp437"))
        put(canvas, x, y, packed)

    def checked_draw(stack, canvas, box):
        if (least := Stack.rows(stack, box.width)[0]) > box.height:
            found.append(f"{least} rows in {box.height}: {stack.describe()}")
        draw(stack, canvas, box)

    monkeypatch.setattr(Canvas, "put", checked_put)
    monkeypatch.setattr(Stack, "draw", checked_draw)
    monkeypatch.setattr(lease, "is_due", lambda *_: False)
    return found


@pytest.mark.parametrize("size", [(80, 24), (40, 24), (78, 33)], ids=str)
def test_every_screen_fits_with_the_longest_names(board, losses, size):
    seen = {}
    for name, caller in screens(board, size):
        assert not losses and "too small" not in caller.text, name
        assert max(map(len, caller.lines)) <= (79 if size[0] == 80 else 39), name
        seen[name] = " ".join(caller.text.replace("│", " ").split())
    assert ANNOUNCEMENT in seen["announcement"]
    assert "High scores" in seen["menu"] and "How to play" in seen["menu"]
    for name in "scores", "daily", "standing", "hall", "game-over", "daily-over", "rivals":
        assert any(each in seen[name] for each in NAMES), name
    assert OWN in seen["standing"] or OWN in seen["record"]
    assert all("Game over" in seen[name] for name in ("race-over", "game-over", "initials"))


def test_the_layout_follows_the_window_at_once_and_pauses_the_game(board):
    caller = dial(board, (80, 24)).type("\rr\r").wait(3000)
    caller.driver.resize(40, 30)
    stopped_at = caller.type("").game.now
    assert caller.wait(5000).game.now == stopped_at
    assert "Paused" in caller.text and len(caller.session.screen.draw().rows) == 30


def test_the_sysops_art_is_for_its_own_layout_only(board):
    (board.data.path / "title.ans").write_bytes(b"Our wide title")
    (board.data.path / "menu-narrow.ans").write_bytes(b"Our narrow menu")
    wide, narrow = dial(board, (80, 24)), dial(board, (40, 24))
    assert "Our wide title" in wide.text and "Our" not in narrow.text
    assert "Our" not in wide.type("\r").text and "Our narrow menu" in narrow.type("\r").text


def test_a_wide_picture_is_not_sent_to_a_window_that_narrows_during_a_wait(board):
    caller = dial(board, (80, 24)).type("\r")
    board.lock_store("EXCLUSIVE")
    assert caller.type("h").session.screen is None
    caller.driver.resize(40, 24)
    assert b"High scores" not in caller.sent_for("")


@pytest.mark.parametrize("rows", [24, 33, 40])
def test_each_lessons_picture_is_shown_once(board, rows):
    caller = board.at_menu(emulator=Emulator(columns=40, rows=rows))
    caller.driver.resize(40, rows)
    pages = [caller.type("?").text]
    while "High scores" not in caller.type("\r").text:
        pages.append(caller.text)
    for words in ("« catcher", "for 100", "« black tile"):
        assert sum(words in page for page in pages) == 1


def test_none_of_a_games_keys_is_left_above_the_doors_own(board):
    caller = board.at_menu(emulator=Emulator(columns=40))
    caller.driver.resize(40, 24)
    assert "1-9 pick" in caller.type("d\r").text
    assert "1-9 pick" not in caller.type("q").text
    assert "Watching" in caller.type("n").play_dice().type("w").text
    assert "1-9 pick" not in caller.text
