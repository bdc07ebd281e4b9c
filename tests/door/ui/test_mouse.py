"""A click is a key, and the terminal reports clicks only while the door wants them."""

import re
from itertools import groupby

import pytest

from ansi_art.canvas import Canvas, Region
from ansi_art.colours import YELLOW
from ansi_art.widgets import KEY_ROW, dialog
from door.features.play.game_over import GameOver
from door.features.runs.screen import Play
from door.session.clicks import DOUBLE_CLICK_MS, key_at
from door.session.endings import CRASHED, IDLE, KICKED, STOPPED
from door.ui.blocks import Verbatim
from door.ui.questions import Question
from games.dice.rules import sets_for
from games.rampcube.rules import Phase
from games.rampcube.scenery import LANES, RAMP_TOP, column_x
from games.record import Playback, Record
from tests.door.calls import COUNT_MS, DAY, DOWN, LEFT, RIGHT, UP, Emulator, click_at, timed_moves
from tests.door.setups import configure, end_level, pass_time, post_score, seed_rolling

ON, OFF = b"\x1b[?1000h\x1b[?1006h", b"\x1b[?1000l\x1b[?1006l"
TYPED = {"Enter": "\r", "Space": " ", "Tab": "\t", "Backspace": "\b"}
TYPED |= {"Up": UP, "Down": DOWN, "Left": LEFT, "Right": RIGHT}
DICE, WHEEL_DOWN = click_at(8, 14), "\x1b[<65;40;10M"


def in_browser(board, name="Tester", **more):
    return board.call(name, own_page=True, emulator=Emulator("utf-8"), **more)


def with_mouse(board, name="Tester", **more):
    return board.at_menu(name, **more).type("ou\r")


def switches(caller):
    return re.findall(rb"(?:\x1b\[\?100\d[hl])+", caller.received)


def column(number):
    return click_at(column_x(number) + 1, 15)


def keys_given(caller, typed):
    """What the screen is given for this input. It is kept from acting on it."""
    screen, given = caller.session.screen, []
    screen.press = screen.click = lambda key: given.append(key.lower())
    caller.session._mouse.note_key()  # So that it is no double click.
    caller.type(typed)
    del screen.press, screen.click
    return given


def keys_shown(caller):
    """The first column of each yellow word in the line of keys, and the word."""
    row = caller.session.screen.draw().rows[KEY_ROW]
    for is_yellow, run in groupby(range(len(row) // 2), lambda x: row[2 * x + 1] == YELLOW):
        first, *rest = run
        if is_yellow:
            yield first, row[2 * first : 2 * (first + 1 + len(rest)) : 2].decode("cp437")


def every_screen(board):
    post_score(board, "Old", "dice", 300)
    board.time += 31 * DAY
    player = board.playing("dice", "Player")
    caller = in_browser(board, seed=seed_rolling(9, 9))
    yield caller
    pass_time(board, 1200)
    for keys in ["\r", "w", UP + "w"]:
        yield caller.type(keys)
    player.hang_up()
    for keys in ["\r\r?", "qh", "\rt", "s", "\r\rf", "\ry", "\rn", "\ro", "\rp", "qd", "\r", " e"]:
        yield caller.type(keys)
    for keys in ["n9\rq", "ld", "\rqy", "r", "\rw", "\rg", "\rqy", "\r\rr\r", "p"]:
        yield caller.type(keys)
    yield end_level(caller.type("p").wait(COUNT_MS), 12)
    yield caller.type("\r")
    yield end_level(caller.type("\r"), 0).type("\r")
    yield caller.type("qy")
    yield in_browser(board, None).type("\r")


def test_each_key_in_each_line_of_keys_does_by_click_what_it_does_when_typed(board):
    screens = set()
    for caller in every_screen(board):
        screen = caller.wait(60).session.screen  # Even a fast line is metered.
        name = "Play" if isinstance(screen, Play) else type(screen).__name__
        shown = [(x, word) for x, word in keys_shown(caller) if word in TYPED or len(word) == 1]
        if name == "Play" and caller.game.running and not caller.session.screen.actions():
            shown = [(x, word) for x, word in shown if word != "Space"]  # It is under a column.
        assert shown, name
        screens.add(name)
        for x, word in shown:
            typed = keys_given(caller, TYPED.get(word, word))
            assert len(typed) == 1, (name, word)
            # The second cell is the gap before the label.
            for cell in (x, KEY_ROW), (x + len(word), KEY_ROW):
                assert keys_given(caller, click_at(*cell)) == typed, (word, caller.text)
    assert screens == {
        *("Title", "Menu", "WhoIsOn", "Watching", "Lessons", "Scores", "Daily", "StandingScreen"),
        *("HallOfFame", "OwnRecord", "News", "OptionsScreen", "Question", "Play", "GameOver"),
        *("Review", "Replay", "RaceOver", "Initials", "Prompt"),
    }


def test_each_item_of_the_menu_the_options_and_the_daily_is_its_key(board):
    caller = with_mouse(board)
    for keys, count in ("", 9), ("o", 6), ("\rt", 2):
        lines = caller.type(keys).lines
        items = [(m, y) for y, line in enumerate(lines) for m in re.finditer(r"▐(\S)▌ \w+", line)]
        assert len(items) == count
        for item, y in items:
            assert keys_given(caller, click_at(item.end() - 1, y)) == [item[1].lower()]


def test_dice_rollers_is_played_to_the_end_by_clicks_and_leaves_the_record_that_keys_do(board):
    caller = in_browser(board, seed="same").type(click_at(3, 3))
    game = caller.click("[D]").click("Enter play").game
    while not game.over:
        fits = sets_for(game.board, game.roll) if game.phase.name == "CHOOSING" else []
        caller.type("".join(click_at(8 * n - 1, 5) for n in (fits[0] if fits else [])) + DICE)
        caller.wait(100)
    assert (
        isinstance(caller.wait(DOUBLE_CLICK_MS).type(DICE).session.screen, GameOver)
        and game.score > 0
    )
    clicked = Record.from_text(board.record(1))
    board.playing("dice", "Typist", seed="same").play_record(clicked)
    assert board.record(2) == board.record(1)
    assert caller.click("Enter go on").click("Q leave").click("Y yes").click("Goodbye").ending


def test_rampcube_is_played_to_the_end_by_clicks(board):
    caller = in_browser(board, seed="tiles").click("Enter to").click("[R]").click("Enter play")
    game = caller.game
    while game.running:
        goal = game.field.grid.open_columns()[0]
        for place in game.field.ramp[0][1].lane, goal:
            caller.type(column(place) * (1 if place == game.field.column else 2)).wait(350)
    assert game.field.early_drops == game.field.landings
    caller.wait(3000).type(column(4) * 2)
    assert game.phase is Phase.TALLY  # A player who is still clicking does not miss the tally.
    caller.click("Enter go on").type(click_at(51, 13))
    assert game.verdict.player == 3 and game.over
    assert isinstance(caller.click("Enter go on").click("Enter keeps").session.screen, GameOver)
    record = Record.from_text(board.record())
    assert {move[0] for _, move in timed_moves(record)} == set("ghdnp")
    assert Playback(record).finish().game.score == game.score


def test_a_lane_high_on_the_ramp_is_its_column_and_a_paused_grid_takes_no_click(board):
    caller = with_mouse(board).type("r\r")
    assert keys_given(caller, click_at(LANES[0][0][0], RAMP_TOP)) == ["1"]
    assert keys_given(caller.click("P pause"), column(0)) == []
    assert caller.click("plays on").wait(COUNT_MS).type(column(0)).wait(200).game.field.column == 0


def test_bonus_rounds_saving_and_the_practice_level_take_clicks(board):
    caller = with_mouse(board).type("r\r")
    end_level(caller, 60).click("Enter go on").click("Enter go on")
    assert caller.game.phase is Phase.BONUS
    end_level(caller, 1).click("Enter go on")
    assert "Game saved" in caller.click("saves").text
    assert caller.click("starts").game.running
    caller.click("Q quit").click("Y quit").click("Enter keeps").click("Enter go on")
    assert "level 2 of 2" in caller.click("Practice").click("R for").click("Right").text


def test_the_answers_to_a_question_are_apart_and_a_double_click_gives_no_yes(board):
    caller = with_mouse(board, seed=seed_rolling(9)).type("d\r ")
    for asks in "E end round", "Q quit":
        first = caller.lines[KEY_ROW].index(asks)
        caller.click(asks)
        for x in range(first, first + len(asks)):
            assert keys_given(caller, click_at(x, KEY_ROW)) != ["y"]
        y, x = next((y, line.index("y/N")) for y, line in enumerate(caller.lines) if "y/N" in line)
        assert keys_given(caller, "".join(click_at(x + i, y) for i in range(3))) == ["n"]
        assert "y/N" not in caller.click("N play on").text


def test_a_click_picks_a_row_without_scrolling_and_a_second_watches_it(board):
    for place in range(9):
        post_score(board, f"Player{place}", "dice", 900 - place)
    caller = with_mouse(board).type("h" + WHEEL_DOWN * 8)
    assert "Player0" not in caller.text
    row = next(y for y, line in enumerate(caller.lines) if "Player4" in line)
    assert re.search("».*Player4", caller.type(click_at(60, row)).lines[row])
    assert keys_given(caller, click_at(60, row)) == ["w"]
    assert "Player0" in caller.type(UP * 4).text


def test_rows_of_the_hall_of_fame_and_of_who_is_on_are_picked_and_watched(board):
    post_score(board, "Ann", "dice", 300)
    post_score(board, "Bob", "rampcube", 300)
    board.time += 31 * DAY
    for name in "Cat", "Dan":
        board.playing("dice", name)
    caller = with_mouse(board)
    pass_time(board, 1200)
    assert re.search("».*Bob", caller.type("f").click("Bob").text)
    assert keys_given(caller, click_at(40, 7)) == ["w"]
    assert "» Dan" in caller.type("\rw").click("Dan").text
    assert "Joining Dan" in caller.click("Dan").text


def test_a_callers_words_stressed_figures_and_ranges_of_keys_are_not_buttons(board):
    lines = [Verbatim("[Q] says [Enter]"), "You have [5] points in [Summit]."]
    assert Question(board.call().call, lines).click_regions() == ()
    canvas = Canvas()
    dialog(canvas, 3, ["Ready... [3]", "[Paused]"])
    assert canvas.regions == ()


def test_a_near_miss_counts_unless_two_keys_are_as_near():
    regions = [Region(10, 5, 2, 1, "a"), Region(15, 5, 2, 1, "b"), Region(16, 5, 1, 1, "c")]
    assert "".join(key_at(regions, x, 5) or "." for x in range(6, 17)) == ".aaaaaa.bbc"
    assert [key_at(regions, 10, y) for y in (3, 4, 6, 7)] == [None, "a", "a", None]


@pytest.mark.parametrize(
    ("reports", "keys"),
    [
        ("\x1b[<0;8;6M", []),
        ("\x1b[<0;8;6m", []),
        ("\x1b[<0;8;6M\x1b[<32;16;6M\x1b[<0;16;6m\x1b[<0;16;6m", ["1"]),
        ("\x1b[M (&\x1b[M#(&", ["1"]),
        ('\x1b[M"(&\x1b[M#(&', []),
        (click_at(7, 5, 1) + click_at(7, 5, 2) + WHEEL_DOWN, []),
        (click_at(7, 5, 16), ["1"]),
        (click_at(-1, -9) + click_at(99_999, 5), []),
        ("2" + click_at(7, 5) + "3", ["2", "1", "3"]),
    ],
)
def test_only_a_whole_click_of_the_left_button_counts_once_and_in_its_turn(board, reports, keys):
    assert keys_given(with_mouse(board).type("d\r"), reports) == keys


def test_clicks_in_a_burst_all_count_on_one_screen(board):
    caller = with_mouse(board, seed=seed_rolling(9)).type("d\r")
    assert caller.type(DICE + click_at(71, 5) + DICE).game.board == set(range(1, 9))


def test_a_click_is_activity_but_does_nothing_in_a_small_window_or_in_plain_text(board):
    configure(board, idle_minutes=1)
    caller, options = with_mouse(board), click_at(60, 19)
    assert not caller.wait(50_000).type(click_at(0, 0)).wait(50_000).ending
    assert keys_given(caller, options) == ["o"]
    caller.driver.resize(40, 12)
    assert keys_given(caller, options) == []
    assert keys_given(caller.type("p"), options) == []
    assert switches(caller) == [ON, OFF]


def test_a_line_of_keys_that_a_message_covers_takes_no_click(board):
    caller = with_mouse(board)
    leave = click_at(caller.lines[KEY_ROW].index("Q leave"), KEY_ROW)
    caller.driver.resize(80, 23)
    caller.call.tell("This covers the keys.")
    assert [keys_given(caller, leave) for _ in range(2)] == [[], ["q"]]


def test_without_the_option_nothing_is_sent_and_reports_are_ignored(board):
    configure(board, idle_minutes=1)
    caller = board.at_menu().wait(50_000)
    assert keys_given(caller, click_at(60, 19)) == []
    assert caller.wait(11_000).ending is IDLE and switches(caller) == []


def test_the_option_is_remembered_and_the_browser_needs_none(board):
    with_mouse(board).hang_up()
    caller = board.call()
    assert switches(caller.type("\x0c")) == [ON, ON]  # Ctrl-L may follow a reset of the terminal.
    assert switches(caller.type("\ro").click("Use the mouse"))[2:] == [OFF]
    assert switches(caller.type("\rq\r"))[2:] == [OFF] and switches(board.call()) == []
    browser = in_browser(board).type("\rou")
    assert "mouse" not in browser.text and switches(browser) == [ON]
    assert switches(browser.type("p").type("p")) == [ON, OFF, ON]


@pytest.mark.parametrize(
    "leave",
    [
        lambda caller: caller.type("q\r"),
        lambda caller: caller.type("op\rq\r"),
        lambda caller: caller.wait(3_600_000),
        lambda caller: caller.hang_up(),
        *(lambda caller, e=ending: caller.driver.end(e) for ending in (KICKED, STOPPED, CRASHED)),
    ],
)
def test_it_is_switched_off_on_every_way_out(board, leave):
    caller = with_mouse(board)
    leave(caller)
    assert caller.ending and switches(caller) == [ON, OFF]
