"""The sysop's chores, done from the desk."""

import logging
import os
import re
from contextlib import closing

import pytest

from door.board.log import log, start_log
from door.board.settings import ADDRESSES
from door.board.settings_file import ABOUT, read_settings
from door.features.desk.settings import EVERYDAY
from door.features.league.envelope import read_invitation
from tests.door.calls import DAY, DOWN, UP, Board
from tests.door.features.desk.desks import (
    ESC,
    HOME,
    add_players,
    at_console,
    contents,
    grant,
    press,
    words,
)
from tests.door.features.league.conftest import league  # noqa: F401
from tests.door.setups import pass_time, post_score
from tests.door.store.sample import ANN


def names(board):
    return [name for (name,) in board.sql("SELECT name FROM players ORDER BY name")]


def test_a_months_chores_from_the_menu(board, caplog):
    caplog.set_level(logging.INFO, "rampdoor")
    board.at_menu("Pat").exit()
    grant(board, "Pat")

    def desk_after(days):
        for caller in board.callers:
            caller.exit()
        board.time += days * DAY
        caller = board.at_menu("Pat")
        while "From the sysop" in caller.text:
            press(caller, "\r")
        return press(caller, "!")

    desk = press(desk_after(0), "e", "board_name\r", UP, "The Quarry\r", "\r", ESC)
    press(desk, "s", "o", "Spring\r", "2026-03-16\r", "\r", "c", "2026-04-12\r", "\r")
    assert '"Spring" closes at the end of 2026-04-12' in words(desk)
    press(desk, "q", "a", "\r", "Sprng opens on Monday\r", "\r", "\r")
    press(desk, DOWN, "\r", "c", UP, "Spring opens on Monday\r", "y", "\r")
    assert b"Spring opens on Monday" in (board.data.path / "bulletins/news.txt").read_bytes()
    assert b"The Quarry" in board.bulletin()

    desk = press(desk_after(3), "s")
    assert '"Spring", since 2026-03-16' in desk.text
    for name, score in [("Ann", 900), ("Ann", 7000), ("Bob", 800), ("Bobby", 850), ("Troll", 990)]:
        post_score(board, name, "dice", score)
    assert "5 games by 4 players" in press(desk, "q").text
    press(desk, "a", DOWN, "\r", "w", "y", "\r", ESC)
    assert board.sql("SELECT * FROM announcements") == []

    desk = press(desk_after(7), "p", "ann\r", "g", "7000\r")
    assert "Delete Ann's dice game of 2026-03-17, with 7" in desk.text
    press(desk, "y", "\r", ESC, "r", "Annie\r", "\r", "q", ESC)
    press(desk, "p", "bobby\r", "m", "bob\r", "y", "\r", ESC)
    assert names(board) == ["Annie", "Bob", "Pat", "Troll"]

    desk = desk_after(7)
    troll = board.at_menu("Troll")
    pass_time(board, 400)
    press(desk, "w", "troll\r", "y", "\r", ESC)
    pass_time(board, 1500)
    assert troll.ending.logged == "kicked"
    press(desk, "p", "troll\r", "b", "y", "\r")
    assert b"Troll" not in board.bulletin() and "closed this door" in board.at_menu("Troll").text
    assert "may play again" in press(desk, "u").text
    press(desk, "\r", "d", "y", "\r")

    desk = press(desk_after(14), "s")
    assert "No season" in desk.text and "2026-04-12" in press(desk, "h").text
    assert [(s.player, s.score) for s in board.scores() if s.score > 800] in (
        [("Annie", 900), ("Bob", 850)],
        [("Bob", 850), ("Annie", 900)],
    )
    press(desk, ESC, "o", "Summer\r", "now\r", "\r", "c", "now\r", "y")
    assert 'Closed the season "Summer"' in desk.text
    did = re.findall(r"sysop: player='Pat' id=1 line=test did=.([\w-]+)", caplog.text)
    assert " ".join(did) == (
        "set season season announce announce announce delete-score rename merge kick ban unban"
        " delete-player season season"
    )


@pytest.mark.parametrize("keys", [["d"], ["b"], ["m", "\r"], ["g", "\r"]])
def test_enter_never_destroys(board, keys):
    post_score(board, "Ann", "dice", 90)
    add_players(board, "Bob")
    desk = press(at_console(board), "p", "Ann\r", *keys)
    stored = contents(board)
    assert "Go ahead? (y/N)" in desk.text
    press(desk, "\r")
    assert contents(board) == stored


def test_one_player_is_found_among_thousands(board):
    add_players(board, *(f"Joanna {n}" for n in range(3000)), "Annabel", "Ann", "Renée", "Жук")
    desk = press(at_console(board), "p")
    assert "Players (200 of 3,004)" in desk.text
    assert re.search(r"» +Ann ·.*\n.*Annabel", press(desk, "ann").text)
    for typed, number in [("renee", 3003), ("zhuk", 3004), ("#17", 17)]:
        assert f"#{number}, a BBS caller" in press(desk, ESC, "p", f"{typed}\r").text
        press(desk, "q")


def test_a_second_click_opens_a_row(board):
    add_players(board, "Ann", "Bob")
    desk = at_console(board, own_page=True)
    desk.emulator.encoding = "utf-8"
    assert "#2, a BBS caller" in desk.click("Players").click("Bob").click("Bob").text


def test_a_client_that_sends_whole_lines_can_do_it_all(board):
    add_players(board, "Ann", "Bob")
    desk = at_console(board, ansi=False)
    press(desk, *(f"{line}\r\n" for line in ["p", "bob", "1", "r", "Rob", "", "q", ""]))
    press(desk, *(f"{line}\r\n" for line in ["e", "idle", "1", "soon", "9", "", ""]))
    press(desk, *(f"{line}\r\n" for line in ["a", "1", "Yes: hello", "y", "", ""]))
    assert names(board) == ["Ann", "Rob"] and b"\x1b" not in desk.received
    assert b"must be a whole number" in desk.received
    assert read_settings(board.data.settings_path).idle_minutes == 9
    assert board.sql("SELECT text FROM announcements") == [("Yes: hello",)]
    assert press(desk, "q\r\n").ending.logged == "left"


def test_a_paste_of_several_lines_arrives_whole_and_presses_no_key(board):
    text = ("Très [bien], by day " * 14).strip() + "!"
    desk = press(at_console(board, own_page=True), "a", "\r", text.replace(" by", "\rby"), "\r")
    press(desk, "\r")
    assert len(text) == 280 and board.sql("SELECT text FROM announcements") == [(text,)]


def test_what_is_too_long_is_refused_and_kept_to_be_mended(board):
    desk = press(at_console(board), "a", "\r", "x" * 282, "\r")
    assert "280 characters, and this has 282" in words(desk)
    press(desk, "\b\b", "\r", "\r")
    assert board.sql("SELECT text FROM announcements") == [("x" * 280,)]


def test_a_plan_is_cancelled_and_a_past_date_refused(board):
    desk = press(at_console(board), "s", "o", "Spring\r", "next week\r")
    assert "is not a date" in desk.text
    assert "is over" in press(desk, UP, "2026-01-01\r").text
    press(desk, "\r", "o", "Spring\r", "2026-05-01\r", "\r", "p", "\r", "y")
    assert "Cancelled plan" in desk.text and board.sql("SELECT * FROM season_plans") == []


def test_no_setting_on_offer_names_a_program_a_path_or_whom_to_believe():
    risky = re.compile("command|port|host|web_(?!req)|bulletin_(?!length|sections)|key_|folder")
    assert not [key for key in EVERYDAY if risky.search(key)]
    assert [key for key in EVERYDAY if ABOUT[key].allowed == ADDRESSES] == ["banned_addresses"]


def test_a_setting_shows_its_meaning_and_is_checked_before_it_is_saved(board):
    desk = press(at_console(board), "e", "idle\r", UP, "0\r")
    assert "A call ends after this long with no key" in desk.text and "from 1 to" in desk.text
    assert not board.data.settings_path.exists()


def test_keeping_fewer_backups_asks_first(board):
    desk = press(at_console(board), "e", "backups\r", UP, "2\r")
    assert "will delete" in desk.text and not board.data.settings_path.exists()
    assert "Saved" in press(desk, "y").text


def test_broken_settings_are_reported_and_left_alone(board):
    desk = at_console(board)
    board.data.settings_path.write_text("guests = maybe\n")
    assert "line 1" in words(press(desk, "e")) and HOME in press(desk, "\r").text


def test_the_first_page_says_how_the_board_is(board):
    board.at_menu("Ann").exit()
    assert "none in backups/" in (desk := at_console(board)).text and "1 call, and 0" in desk.text
    (board.data.path / "backups").mkdir()
    (backup := board.data.path / "backups/nightly-2026-03-14.zip").touch()
    os.utime(backup, (board.time - 3 * 3600 - 9,) * 2)
    board.data.log_path.write_text("2026-03-01 09:00:00 fault: Long ago\n")
    start_log(board.data.log_path, 100)
    log.info("call: player='fault: none'")
    for _ in range(2):
        log.error("The call crashed", exc_info=KeyError("lost"))
    desk = at_console(board)
    assert "3 hours ago" in desk.text
    assert "1 this week. The latest: The call crashed: KeyError: 'lost'" in words(desk)
    assert "2 times, last at" in press(desk, "f", "\r").text


def invitation_on(desk):
    """What selecting its rows would copy."""
    return re.search(r"(?m)^rampdoor1\w*(\n[a-z0-9]+$)*", desk.text)[0]


@pytest.mark.parametrize("columns", [80, 40])
def test_an_invitation_can_be_copied_whole_and_is_not_logged(board, caplog, columns):
    caplog.set_level(logging.INFO, "rampdoor")
    url = f"https://bbs.example.org/{'long/' * 20}"
    desk = press(at_console(board, columns), "l", "i", "home\r", "abc\r", f"{url}\r", "\r")
    invitation = read_invitation(invitation_on(desk))
    assert invitation == (url, *board.sql("SELECT tag, secret FROM league_boards WHERE id = 2")[0])
    assert "league invite ABC" in caplog.text
    assert invitation.secret not in caplog.text and "rampdoor1" not in caplog.text


def test_joining_by_a_word_that_a_message_base_has_wrapped(board, league):  # noqa: F811
    word = league.invite("ABC")
    desk = press(at_console(board), "l", "j", word[:50], "\r")
    assert "cut short" in desk.text
    press(desk, f"> {word[50:90]}\r\n> {word[90:]}\r\n")
    assert "Joined the league" in desk.text and "ABC, a member" in press(desk, "\r").text
    assert "Synced" in press(desk, "s").text
    assert "Left the league" in press(desk, "\r", "x", "y").text


def test_a_hub_strikes_puts_back_and_expels(league, tmp_path):  # noqa: F811
    member = league.member("ABC")
    member.play(ANN)
    member.must("sync")
    with closing(Board(league.hub.folder)) as hub:
        desk = press(at_console(hub), "l")
        for key in "ps":
            press(desk, key, "ann\r", "y", "\r")
            assert "struck" in desk.text and not league.hub.league_table()
            press(desk, "\r", "\r", ESC)
            assert len(league.hub.league_table()) == 1
        assert "Expelled ABC" in press(desk, "b", "\r", "x", "y").text


@pytest.mark.parametrize(
    ("key", "typed", "saved"),
    [
        ("minutes_per_call", "30", 30),
        ("board_name", "The Attic", "The Attic"),
        ("banned_addresses", "192.0.2.7", ("192.0.2.7",)),
        ("forbidden_handles", "Admin", ("Sysop", "Admin")),
    ],
)
def test_typing_adds_to_a_list_and_replaces_any_other_setting(board, key, typed, saved):
    desk = press(at_console(board), "e", f"{key}\r", f"{typed}\r")
    assert getattr(read_settings(board.data.settings_path), key) == saved
    assert re.search(f"Saved {key} as .*{typed}", words(desk))


def test_a_season_whose_first_day_is_today_opens_now(board):
    assert "Opened the season" in press(at_console(board), "s", "o", "Cup\r", "2026-03-14\r").text
