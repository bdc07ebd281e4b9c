"""Plain text on clients that send whole lines, and in narrow windows."""

import re

import pytest

from tests.door.calls import Emulator
from tests.door.setups import post_score, score_a_point, seed_rolling


class LineClient:
    def __init__(self, caller, line_end="\r\n"):
        self.caller, self.line_end = caller, line_end

    def send(self, line):
        """Return what is printed in answer."""
        before = len(self.caller.received)
        return self.caller.type(line + self.line_end).wait(400).received[before:].decode()

    def converse(self, *turns):
        for line, prompt in turns:
            assert prompt in self.send(line).rsplit("\n", 1)[-1], (line, self.caller.text)


@pytest.fixture(params=["\r\n", "\n"], ids=["CR LF", "LF"])
def client(board, request):
    return LineClient(board.at_menu(ansi=False, seed=seed_rolling(9)), request.param)


def test_every_screen_off_the_menu_is_shown_and_waits(client):
    for key, prompt in [
        ("h", "N: next tables"),
        ("h ", "N: next tables"),
        ("t", "Enter: done"),
        ("y", "Enter: done"),
        ("o", "Enter: done"),
        ("?", "Enter: next"),
        ("d", "Enter: play"),
    ]:
        client.converse((key, prompt), ("q", "Your choice?"))


def test_a_key_that_stays_on_its_screen_does_not_close_it(client):
    client.converse(("h", "next tables"), ("n", "next tables"), ("x", "next tables"))
    client.converse(("", "Your choice?"), ("x", "Your choice?"), ("o", "Enter: done"))
    assert "Sound, on" in client.send("s")
    client.converse(("", "Your choice?"))


def test_each_page_of_scores_is_printed_whole(board, client):
    post_score(board, "Rival", "dice", 500)
    for page in client.send("h"), client.send("n"):
        assert "1. Rival" in page and "Nobody yet" in page


def test_dice_and_its_questions(board, client):
    client.converse(
        ("d", "Enter: play"),
        ("", "Press Space"),
        (" ", "make 9, then Enter:"),
        ("e", "End the round anyway? (y/N)"),
        ("no", "make 9, then Enter:"),
        ("q", "Quit this game?"),
        ("", "make 9, then Enter:"),
        ("4 5", "Press Space"),
        ("q", "Quit this game?"),
        ("yes", "R: review."),
        ("r", "Enter"),
    )
    assert "The coach: you scored 90" in client.caller.text
    assert [score.score for score in board.scores()] == [90]


@pytest.mark.parametrize(("line", "initials"), [("abcd", "ABC"), ("no", "NO"), ("", "TES")])
def test_initials_wait_for_their_own_line(board, line, initials):
    client = LineClient(score_a_point(board.playing("rampcube")))
    client.caller.call.terminal.display.resize(60, 20)
    client.converse(("p", "Paused"), ("q", "(y/N)"), ("yes", "Your initials"))
    client.converse((line, "on."))
    assert board.scores()[0].typed_initials == initials


def test_declining_to_resume_leaves_the_next_screen_waiting(board):
    board.playing("dice", seed=seed_rolling(9)).type(" 9\r").hang_up().exit()
    client = LineClient(board.call(ansi=False))
    client.converse(("", "Enter: resume"), ("x", "Enter: resume"), ("n", "Y: end it"))
    client.converse(("yes", "Enter: go on"))


def test_signing_up_by_lines_echoes_nothing_twice(board):
    client = LineClient(board.call(None))
    client.converse(("p", "Press Enter to begin"), ("", "Handle: "))
    assert client.send("Nora the Navigator").count("Nora") == 1  # in the welcome
    assert "*" not in client.send("yes no a long password") + client.send("yes no a long password")
    assert client.caller.call.name == "Nora the Navigator"


def test_the_line_that_switches_to_ansi_does_not_close_the_title(board):
    caller = board.call().type("p").type("p\r\n")
    assert "Press Enter to begin" in caller.text and "plain text" in caller.text


def test_a_script_types_ahead_and_is_still_sent_every_screen(board):
    sent = board.call(ansi=False, seed=seed_rolling(9)).sent_for("\rh\rd\r 9\rqy\r").decode()
    screens = ["High scores.", "Enter: play", "Roll 9", "Quit this game?", "Game over. Score 90."]
    assert re.search(".*".join(map(re.escape, screens)), sent, re.DOTALL)


def test_a_client_that_sends_each_key_keeps_its_enter(board):
    caller = board.at_menu(ansi=False).type("h")
    assert b"Your choice?" in caller.sent_for("\r\n")


def test_with_ansi_a_line_is_keys_typed_ahead(board):
    assert "Round 1 of 5" in board.at_menu().type("d\r\n").text


def narrow(board, name="Tester", columns=39, rows=25, **more):
    caller = board.call(name, emulator=Emulator(columns=columns, rows=rows), **more)
    return caller.type(f"\x1b[1;4R\x1b[{rows};{columns}R")


@pytest.mark.parametrize(("columns", "rows"), [(39, 25), (20, 10), (80, 4)])
def test_a_small_window_is_offered_plain_text(board, columns, rows):
    words = " ".join(narrow(board, columns=columns, rows=rows).text.split())
    assert "P for plain text, Enter to go on or Q to leave." in words


@pytest.mark.parametrize("choice", ["p", "\rp"], ids=["from the message", "from the title"])
@pytest.mark.parametrize("columns", [22, 39])
def test_every_line_and_prompt_wraps_at_words(board, columns, choice):
    def words(caller, choice):
        start = len(caller.received)
        for key in choice + "\rh\rt\ro\r?\rqd\r 1234\b45\rqyr\r\rq":
            caller.type(key)
        caller.wait(2000)
        return caller.received[start:].decode("cp437").rpartition("\x1b[?25h")[2]

    text = words(narrow(board, columns=columns, seed=seed_rolling(9)), choice)
    screen = Emulator(columns=200, rows=600)
    screen.received += text.encode()
    assert max(map(len, screen.lines)) < columns
    flowing = " ".join(screen.text.split())
    for sentence in (
        "Type numbers that make 9, then Enter: 4 5",
        "Quit this game? Your points so far count. L leaves it for later. (y/N)",
        "A: play again. R: review. - or +: pick. W: watch. G: race. Enter: go on.",
        "Thanks for playing, Tester.",
    ):
        assert sentence in flowing


def test_a_long_answer_wraps_and_can_be_rubbed_out(board):
    caller = narrow(board, None, columns=20).type("p").type("\r")
    for key in "abcdefghijklmnopqrst" + "\b" * 18:
        assert max(map(len, caller.type(key).lines)) < 20
    assert caller.lines[caller.emulator.screen.cursor.y] == "Handle: ab"


def test_plain_text_for_a_small_window_lasts_through_sign_in_until_it_is_enlarged(board):
    board.call(None).type("\rAnn\rsecret\rsecret\r").wait(100)
    caller = narrow(board, None).type("p")
    assert "Enlarge the window" in caller.text
    assert "Your choice?" in caller.type("\rAnn\rsecret\r").wait(100).text
    caller.call.terminal.display.resize(80, 24)
    assert b"\xdb" in caller.sent_for("")


def test_last_words_fit_a_small_window(board):
    caller = narrow(board, seconds=60).wait(61_000)
    assert caller.ending.told in " ".join(caller.text.split())


def test_r_reads_the_list_of_callers_again(client):
    client.send("w")
    assert "Tester: In the menus." in client.send("r")


def test_the_options_say_one_thing_about_watchers(client):
    assert "Watchers, on. Other callers may watch" in client.send("o")
    assert "Watchers, off. Nobody can watch" in client.send("w")


@pytest.mark.parametrize("word", ["stay", "nay", "any", "not yet", "okay"])
def test_a_y_inside_a_word_ends_no_game(board, word):
    def unfinished():
        return board.sql("SELECT count(*) FROM games WHERE finished IS NULL") == [(1,)]

    client = LineClient(board.playing("dice", ansi=False))
    client.send("q"), client.send(word)
    assert unfinished()
    client.caller.hang_up()
    client = LineClient(board.at_menu(ansi=False))
    assert "Resume it?" in client.caller.text
    client.send(word)
    assert unfinished()
