"""Every screen of the desk, as a simulated sysop comes to it."""

import tempfile
from contextlib import closing
from pathlib import Path

from door.features.league.envelope import Invitation
from tests.door.calls import DOWN, UP, Board, Emulator
from tests.door.features.desk.desks import ESC, add_players, grant, press
from tests.door.setups import pass_time, post_score

_ANNOUNCEMENT = ("Spring opens on Monday, and its winners get an hour more a day. " * 5)[:280]
_FAULTS = """2026-03-13 04:00:00 fault: the bulletin /bbs/text/scores.ans cannot be written
2026-03-14 09:12:00 fault: league: the hub at https://hub.example.org/ did not answer in time
"""


def desk_screens():
    for layout, columns in (("", 80), ("-narrow", 40)):
        with tempfile.TemporaryDirectory() as data, closing(Board(Path(data))) as board:
            for name, caller in _screens(board, columns):
                yield f"desk-{name}{layout}", caller


def _screens(board, columns):
    add_players(board, *(f"Simulated {number}" for number in range(2000)))
    for score in (280, 1450, 2310):
        post_score(board, "Simulated expert", "dice", score)
    board.at_menu("Simulated sysop").exit()
    grant(board, "Simulated sysop")
    board.data.log_path.write_text(_FAULTS)
    press(board.call(None), "\rSimulated caller\r", "secret\r", "secret\r", "d\r")
    desk = board.call("Simulated sysop", emulator=Emulator(columns=columns))
    desk.driver.resize(columns, 24)
    yield "menu", press(desk, "", "\r")
    yield "home", press(desk, "!")
    yield "players", press(desk, "p")
    yield "players-found", press(desk, "ted 19")
    yield "player", press(desk, ESC, "p", "expert\r")
    yield "games", press(desk, "g")
    yield "delete-score", press(desk, "\r")
    yield "rename", press(desk, "n", ESC, "r", "A name of far more than thirty letters\r")
    yield "merge-into", press(desk, ESC, "m", "sysop")
    yield "merge", press(desk, "\r")
    yield "password", press(desk, "n", "q", ESC, "p", "caller\r", "p", "y")
    pass_time(board, 1200)
    yield "who", press(desk, "\r", "q", ESC, "w")
    yield "write", press(desk, ESC, "a", "\r", _ANNOUNCEMENT)
    yield "preview", press(desk, "\r")
    yield "announcements", press(desk, "\r", "\r")
    yield "announcement", press(desk, DOWN, "\r")
    yield "withdraw", press(desk, "w")
    yield "season-when", press(desk, "n", ESC, "s", "o", "Spring\r")
    press(desk, "now\r", "\r", "c", "2026-05-31\r", "\r")
    yield "seasons", press(desk, "o", "The long summer of the ramps\r", "2026-06-01\r", "\r")
    yield "plans", press(desk, "p")
    yield "history", press(desk, ESC, "h")
    yield "settings", press(desk, ESC, "q", "e")
    yield "setting-list", press(desk, "sections\r", ", monht", "\r")
    yield "setting", press(desk, ESC, ESC, "e", "idle\r", UP, "0\r")
    yield "faults", press(desk, ESC, ESC, "f")
    yield "fault", press(desk, "\r")
    yield "no-league", press(desk, "\r", ESC, "l")
    word = Invitation("https://hub.example.org/", "ABC", "0" * 32).to_word()
    yield "join", press(desk, "j", word[:-9], "\r")
    yield "new-hub", press(desk, ESC, "i", "HUB\r", "ABC\r", "https://hub.example.org/door/\r")
    yield "invitation", press(desk, "\r")
    yield "hub", press(desk, "\r")
    yield "boards", press(desk, "b")
    yield "board", press(desk, "\r")
    board.sql("INSERT INTO league_players (board, key, name) VALUES (2, 'k', 'Simulated rival')")
    yield "strike", press(desk, "q", "p")
    board.sql("UPDATE league SET url = 'https://hub.example.org/', problem = 'the hub is silent'")
    yield "member", press(desk, ESC)
