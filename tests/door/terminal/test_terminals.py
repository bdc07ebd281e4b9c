import re
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from door.session.endings import IDLE
from tests.door.calls import DOWN, LEFT, RIGHT, Board, Emulator
from tests.door.setups import end_level, post_score, seed_rolling

# Everything that the door may send to an ANSI terminal with sound off.
_SAFE = re.compile(
    rb"(?:[\x20-\x7e\x80-\xfe\b]|\r\n|\x1b\[(?:\d+;\d+H|H|(?:[1-9]\d*)?[ABCD]|K|2J|6n|\?25[lh]"
    rb"|0m|0;3[0-7];4[0-7]m|(?:1|3[0-7]|4[0-7])(?:;[34][0-7])*m))*"
)


class EagerEmulator(Emulator):
    """Wraps as soon as column 80 is written, as BBS terminals do."""

    def __init__(self):
        super().__init__()
        draw = self._screen.draw

        def draw_and_wrap(text):
            for character in text:
                draw(character)
                if self._screen.cursor.x >= 80:
                    self._screen.carriage_return()
                    self._screen.linefeed()

        self._screen.draw = draw_and_wrap
        self._stream = type(self._stream)(self._screen)


def tour(caller):
    for keys in (
        "",
        "\r",
        "d",
        "\r",
        " ",
        "qy",
        "r",
        "\r\rr\r",
        "p",
        "\rqy",
        "\r\rh",
        "\rt",
        "\r?",
    ):
        yield caller.type(keys).wait(400)


def test_every_screen_is_the_same_however_the_terminal_wraps_and_however_big_it_is(board):
    caller, others = board.call(), (EagerEmulator(), Emulator(columns=132, rows=50))
    for _ in tour(caller):
        for emulator in others:
            emulator.received[:] = caller.received
            assert emulator.lines[:24] == caller.lines
            assert not any(emulator.lines[24:])
        assert max(map(len, caller.lines)) <= 79
    assert _SAFE.fullmatch(caller.received)
    assert caller.received.count(b"\x1b[2J") == 2  # before the probe and after it


def test_a_utf8_answer_repaints_the_same_picture_in_utf8(board):
    caller = board.call()
    picture = caller.lines
    later = caller.sent_for("\x1b[1;2R\x1b[24;80R")
    emulator = Emulator("utf-8")
    emulator.received += later
    assert emulator.lines == picture
    assert "█" in (later + caller.sent_for("\rr\r")).decode()


@pytest.mark.parametrize("remembered", ["", "oe", "oee"], ids=["auto", "CP437", "UTF-8"])
def test_a_terminal_with_double_width_blocks_gets_ascii(board, remembered):
    board.at_menu().type(remembered)
    sent = board.call().sent_for("\x1b[1;3R\x1b[24;80R\r")
    assert sent.isascii() and b"High scores" in sent


def test_a_click_is_no_key_and_no_sign_of_life(board):
    caller = board.at_menu()
    assert caller.sent_for("\x1b[M Q2\x1b[M#Q2\x1b[<0;49;18M") == b""
    for _ in range(board.data.settings.idle_minutes):
        caller.type("\x1b[M Q2").wait(60_000)
    assert caller.ending is IDLE


@pytest.mark.parametrize(
    ("form", "encoding"), [("NFC", "utf-8"), ("NFD", "utf-8"), ("NFC", "cp437"), ("NFC", "latin-1")]
)
def test_an_account_with_accents_opens_from_a_terminal_that_answers_nothing(board, form, encoding):
    first = board.call(None).type("\x1b[1;2R").type("\rJürgen\rgrün1234\rgrün1234\r").wait(100)
    assert first.call.name == "Jürgen"
    typed = unicodedata.normalize(form, "\rJürgen\rgrün1234\r").encode(encoding)
    assert board.call(None).type(typed).wait(100).call.player == first.call.player


def test_a_cp437_answer_costs_nothing(board):
    assert board.call().sent_for("\x1b[1;4R\x1b[25;80R") == b""


@pytest.mark.parametrize(("answer", "block"), [("", b"\xdb\xdb"), ("\x1b[1;2R", "██".encode())])
def test_over_telnet_the_words_come_at_once_and_the_art_follows(board, answer, block):
    caller = board.call(None, likely_encoding=None)
    assert "Press Enter" in caller.text and b"\xdb" not in caller.received
    assert block in caller.type(answer).wait(200).received


@pytest.mark.parametrize("encoding", ["ascii", "utf-8"])
def test_a_forced_encoding_is_kept_whatever_the_terminal_says(board, encoding):
    caller = board.call(encoding=encoding).type("\x1b[1;4R\rr\r").wait(5000)
    assert "Target 550" in caller.received.decode(encoding)
    assert caller.call.terminal.draw_options.marks == (encoding == "ascii")


def test_a_caller_can_switch_the_encoding_and_it_is_remembered(board):
    assert "██".encode() in board.at_menu().sent_for("oee")
    assert b"\xdb" not in board.call().received


def test_a_remembered_encoding_gives_way_to_a_terminal_that_cannot_show_it(board):
    board.at_menu().type("oee")
    caller = board.call()
    assert b"\xdb\xdb" in caller.sent_for("\x1b[1;4R")
    assert "CP437 (auto)" in caller.type("\ro").text
    assert "██".encode() in caller.sent_for("ee")  # a choice made now still stands
    assert b"\xdb" not in caller.sent_for("s\x0c")


def test_colour_marks_give_each_colour_its_own_glyph_and_are_remembered(board):
    board.at_menu().type("om")
    text = board.playing("rampcube").text
    assert len(set(re.findall(r"(\S{3}) (?:Blue|Red|Green|Purple|Yellow)", text))) == 5


def test_a_small_window_gets_a_message_and_a_resize_brings_the_game_back_paused(board):
    caller = board.playing("rampcube")
    caller.call.terminal.display.resize(40, 12)
    assert "40x12" in caller.type("").wait(5000).text
    caller.call.terminal.display.resize(100, 30)
    assert b"\x1b[2J" in caller.sent_for("")
    assert "Paused" in caller.text and caller.game.now == 0


@pytest.mark.parametrize(("report", "small"), [("20;60", True), ("1;1", False), ("23;80", False)])
def test_the_size_comes_from_the_probe(board, report, small):
    caller = board.call().type(f"\x1b[1;4R\x1b[{report}R")
    assert ("too small" in caller.text) == small
    assert "too small" not in caller.type("\r").text


def test_with_23_rows_nothing_is_drawn_on_the_24th_and_warnings_still_show(board):
    caller = board.call(seconds=60, emulator=Emulator(rows=23))
    caller.emulator.received.clear()
    caller.type("\x1b[1;4R\x1b[23;80R\rd\r")
    assert "Round 1 of 5" in caller.lines[0] and "nearly up" in caller.lines[22]


def test_ctrl_l_repaints(board):
    caller = board.playing("dice").type(" ").wait(500)
    emulator = Emulator()
    emulator.received += caller.sent_for("\x0c")
    assert emulator.lines == caller.lines


def test_a_flood_of_repaints_is_metered(board):
    caller = board.call()
    for _ in range(1000):
        caller.wait(1).type("\x0c")
    assert len(caller.received) < 110_000


@pytest.mark.parametrize(
    ("reply", "music"), [("", False), ("\x1b[?6c", False), ("\x1b[=67;84;101;114;109;1;326c", True)]
)
def test_only_an_identified_syncterm_is_sent_music(board, reply, music):
    assert b"\x1b[c" in board.at_menu().sent_for("s")
    caller = board.playing("rampcube").type(reply)  # sound was remembered
    end_level(caller, cubes=50).type("\r")
    assert caller.received.count(b"\x1b[|MB") == caller.received.count(b"\x0e") == 2 * music
    assert caller.received.count(b"\a") == (not music)


def test_sound_is_off_at_first(board):
    sent = end_level(board.playing("rampcube"), cubes=50).received
    assert not re.search(rb"\a|\x0e|\x1b\[c", sent)


def test_a_hostile_name_reaches_no_other_screen(board):
    post_score(board, "\x1b[2J\x18B00\xa0[/x]李e\u0301\x07", "dice", 100)
    post_score(board, "Plain", "dice", 100)
    caller = board.at_menu()
    sent = caller.sent_for("h")
    assert _SAFE.fullmatch(sent) and b"\x1b[2J" not in sent
    assert caller.lines[6].index(" 100") == caller.lines[7].index(" 100")


def test_without_ansi_dice_and_scores_are_plain_lines(board):
    caller = board.call(ansi=False, seed=seed_rolling(9))
    for key in "\rr\rd\r 47\x7f9\rqy\rh\rq":
        caller.type(key)
    text = caller.wait(2000).received.decode("ascii")
    assert "\x1b" not in text
    for words in ("Rampcube needs ANSI", "Roll 9", "Game over. Score 90.", "1. Tester, 90 points"):
        assert words in text
    assert max(map(len, text.replace("\b \b", "").split("\r\n"))) <= 79


def test_plain_text_can_be_chosen_at_the_title_and_is_remembered(board):
    caller = board.call().type("p")
    assert b"\x1b" not in caller.sent_for("\r")
    assert b"\x1b" not in board.call().received
    assert b"\x1b" in board.call().sent_for("p")


def test_a_dumb_terminal_gets_plain_text_until_it_answers_the_probe(board):
    caller = board.call(None)
    caller.call.terminal.set_name("dumb")
    assert b"Handle: " in caller.sent_for("\r")
    assert b"\xdb" in caller.sent_for("\x1b[1;4R")


def test_at_2400_baud_output_is_paced_and_the_game_waits_for_the_picture(board):
    caller = board.call(game="rampcube", baud=2400).type("\r")
    assert caller.wait(5000).game.now < 500  # the opening screen is still on its way
    for _ in range(30):
        caller.wait(1000).type("jl")
    assert caller.game.now > 15_000
    free_at = 0
    for sent_at, frame in caller.frames:
        assert sent_at >= free_at - 1 and len(frame) <= 160
        free_at = sent_at + len(frame) * 1000 / 240


_KEYS = st.sampled_from([*"\r\r\r qyyndrthpocswel?1259+", LEFT, RIGHT, DOWN, "\x1b", "\x0c", "\b"])


@settings(
    max_examples=25,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(
    st.lists(_KEYS | st.integers(1, 9000) | st.binary(max_size=4), min_size=60, max_size=150),
    st.booleans(),
)
def test_no_run_of_keys_crashes_a_call(tmp_path_factory, events, ansi):
    board = Board(tmp_path_factory.mktemp("data"))
    caller = board.at_menu(ansi=ansi)
    for event in events:
        caller.wait(event) if isinstance(event, int) else caller.type(event)
        if caller.ending:
            caller = board.at_menu(ansi=ansi)
    board.close()
    assert b"\xff" not in caller.received


def test_with_no_menu_the_options_are_on_the_opening_screen(board):
    assert "ooo Blue" in board.call("Other", game="rampcube").type("om\r\r").text
    board.at_menu().type("op")
    caller = board.call(game="rampcube")
    assert b"needs ANSI" in caller.received and b"Time left 60 min" in caller.received
    assert "Target 550" in caller.type("op\r\r").text


def test_a_plain_caller_is_told_which_game_is_picked(board):
    post_score(board, "First", "dice", 20)
    post_score(board, "Second", "dice", 10)
    assert b"Picked: 2. Second, 10 points" in board.at_menu(ansi=False).type("h").sent_for(DOWN)
