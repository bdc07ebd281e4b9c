"""Anybody's words are whole on every screen of a terminal that shows Unicode."""

import pytest

from door.features.news import announcements
from tests.door.setups import configure, post_score
from tests.door.ui.test_mouse import in_browser

WORDS = "Café night — prize €20. Привет!"


@pytest.mark.parametrize("keys", ["\r", "p\r"], ids=["picture", "plain text"])
def test_an_announcement(board, keys):
    with board.data.store.transaction(write=True) as db:
        announcements.add(db, WORDS, board.time)
    caller = in_browser(board).type(keys)
    assert WORDS in caller.text and WORDS in caller.type("\rn").text


@pytest.mark.parametrize("keys", ["", "h", "w", "y", "hg"])
def test_the_names_of_players_and_of_the_board(board, keys):
    configure(board, board_name="Доска")
    board.playing("dice", "Игрок").play_dice().hang_up()
    post_score(board, "Other", "dice", 1)
    lines = in_browser(board, "Игрок").type(f"\r{keys}").lines
    assert "Игрок" in lines[-1] and "Доска" in lines[-1]
    assert not keys or "Игрок" in "".join(lines[:-1])
