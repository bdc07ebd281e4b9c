import re
from itertools import pairwise

import pytest

from games.catalogue import RAMPCUBE
from games.protocol import DrawOptions, Mode
from games.rampcube.deal import Tile
from games.rampcube.grid import BLUE, COLOURS, RED
from games.rampcube.rules import Phase
from tests.door.calls import COUNT_MS, DOWN, LEFT, RIGHT
from tests.door.setups import end_level, post_score, score_a_point
from tests.games.positions import OneLane, finish_level, grid_of, started
from tests.measure.players import PLAYERS, play_rampcube


@pytest.fixture
def caller(board):
    return board.playing("rampcube", seed="keys")


def playfield(caller):
    return [line[19:60] for line in caller.lines[1:21]]


def until(caller, condition):
    while not condition():
        caller.wait(10).type("")
    return caller


def with_tiles(caller, lane, colour=RED, black=False):
    field = caller.game.field
    field.deal, field.ramp[0] = OneLane(lane, colour, black), (0, Tile(lane, colour, black))
    return field


def test_keys_replay_a_simulated_level_to_the_same_score(board):
    recorder = play_rampcube(PLAYERS["novice"], "whole", levels=1)
    caller = board.playing("rampcube", seed="whole").play_record(recorder.record())
    assert "Game over" in caller.wait(100).text
    assert [(s.score, s.reach) for s in board.scores()] == [(recorder.game.score, 1)]


@pytest.mark.parametrize(
    ("keys", "column"), [(LEFT, 3), ("j", 3), (RIGHT, 5), ("L", 5), ("1", 0), ("0", 9), ("lllj", 6)]
)
def test_steering(caller, keys, column):
    caller.type(keys).wait(400)
    assert caller.lines[9].index("▓▒▒▒▓") == 19 + 4 * column


def test_a_catch_shows_the_colour_the_fuse_and_the_marker(caller):
    field = with_tiles(caller, 4)
    until(caller, lambda: field.held)
    assert caller.emulator.screen.buffer[10][35].fg == "red"
    assert "╘═╛" in caller.lines[20][36:39]
    assert (caller.lines[9].index("■■■■■"), caller.lines[10].index("█████")) == (35, 35)
    assert (caller.type("j").lines[9].index("■"), caller.lines[10].index("█████")) == (31, 31)
    assert [caller.wait(400).lines[9].count("■", 19, 60) for _ in range(4)] == [4, 3, 2, 1]
    assert "Score 1" in caller.type(" ").text


@pytest.mark.parametrize("key", [DOWN, "k", "K"])
def test_a_digit_and_the_hurry_key_in_one_burst_catch_the_tile(caller, key):
    field = with_tiles(caller, 8)
    assert "Down hurry" in caller.text
    caller.type(f"9{key}").wait(110)
    assert field.held and field.now <= 110


def ui_for(game, mode=Mode.ORDINARY):
    return RAMPCUBE.make_ui(game, DrawOptions(None), mode)


def test_version_1_has_no_hurry_key():
    ui = ui_for(started(version=1))
    assert ui.interpret("down") is ui.interpret("k") is None
    assert "hurry" not in ui.draw(0).lines()[22]


def test_the_tag_stands_beside_the_mode_and_can_change_in_mid_level():
    ui = ui_for(started(), Mode.PRACTICE)
    for draw in (ui.draw, ui.draw_hidden):
        for ui.tag in ("", "No pauses left", "Relaxed"):
            assert draw(0).lines()[0][4:32].rstrip() == f"Practice  {ui.tag}".rstrip()


def test_the_highlight_and_the_summary_count_cubes_for_the_whole_game():
    game = started()
    finish_level(game, cubes=20)
    game.play("n")
    game.play("n")
    game.field.cubes[BLUE] = 1
    game.play("q")
    assert ui_for(game).highlight() == "21 Cubes"
    assert ("Cubes made", 21) in ui_for(game).tally()


def test_the_column_digits_stand_over_the_catcher(caller):
    assert "".join(caller.lines[8][21:58:4]) == "1234567890"


def test_marks_on_green_and_yellow_are_black_since_xterm_draws_those_colours_light(board):
    caller = board.at_menu().type("om\rr\r")
    cells = [caller.emulator.screen.buffer[y][65] for y in range(10, 20, 2)]
    assert [(cell.data, cell.bg) for cell in cells if cell.fg == "black"] == [
        ("+", "green"),
        ("=", "brown"),
    ]


@pytest.mark.parametrize(
    ("rows", "squares", "drops", "points", "news"),
    [
        (("...R", "...RR"), {}, 0, "+50", ""),
        (("...R.R", "...RRR"), {}, 0, "+100", "Double!"),
        (("...R", "...RR"), {(3, 0): RED}, 0, "+50", "Bonus square +150!"),
        (("...R", "...RR"), {}, 499, "+50", "Target met!"),
    ],
)
def test_what_a_landing_wins_is_shown_for_a_moment(caller, rows, squares, drops, points, news):
    field = with_tiles(caller, 4)
    field.grid, field.early_drops = grid_of(*rows), drops
    field.deal.squares, field.squares = squares, dict(squares)
    field.landings += 5  # so that the grid is drawn afresh
    caller.type("k").type(" 1").wait(500)
    digits = "1   2   3   4   5   6   7   8   9   0"
    assert points in caller.lines[19][31:44]
    assert caller.lines[21][17:62].strip() == (news or digits)
    assert "+" not in caller.wait(2000).lines[19]
    assert caller.lines[21][17:62].strip() == digits


def test_tiles_slide_by_half_rows(caller):
    with_tiles(caller, 4)
    assert "▄" in caller.wait(320).lines[1][30:45] and "▀" in caller.lines[2][30:45]


def test_a_cube_flashes_with_what_is_above_it_and_vanishes(caller):
    field = with_tiles(caller, 1)
    field.grid = grid_of("G", "R", "RR")
    field.landings += 5  # so that the grid is drawn afresh
    until(caller, lambda: field.last_landing).wait(130)
    flashing = [line[20:27] for line in caller.lines[18:21]]
    assert flashing == ["███·   ", "██+50██", "███·███"]
    assert "▀" not in "".join(line[20:27] for line in caller.wait(400).lines[18:21])


def test_nothing_sent_gives_a_black_tile_away(board):
    sent = set()
    for colour in COLOURS:
        caller = board.playing("rampcube", f"Player {colour}", seed="keys")
        field, before = with_tiles(caller, 8, colour, black=True), len(caller.received)
        sent.add(until(caller, lambda field=field: field.beat == 14).received[before:])
    assert len(sent) == 1
    assert "[?]" in caller.text


@pytest.mark.parametrize(
    ("key", "back"), [("p", "p"), ("p", "\r"), ("c", "\r"), ("?", "q"), ("q", "n")]
)
def test_pause_scores_help_and_quit_stop_the_clock_and_hide_the_tiles(caller, key, back):
    game = caller.wait(12_000).type("").game
    picture, clock = playfield(caller), game.now
    hidden = playfield(caller.type(key).wait(30_000))
    assert not any("▀▀▀" in row and row in picture for row in hidden)
    assert ("Paused" in caller.text) == (key == "p")
    assert "Ready... 3" in caller.type(back).text
    assert playfield(caller.wait(COUNT_MS)) == picture
    assert game.now == clock
    assert caller.wait(1000).type("").game.now == clock + 1000


def test_twenty_seconds_with_no_key_pauses(caller):
    assert "Paused" not in caller.wait(19_900).text
    assert "Paused" in caller.wait(5000).text
    assert caller.game.now == 20_000


def test_the_tally_counts_the_bonus_in_and_space_does_not_skip_it(caller):
    assert "Score 1000" in end_level(caller, cubes=20).text
    assert "Score 1150" in caller.type(" ").wait(700).text
    assert "Score 1300" in caller.wait(2000).text
    assert "Get ready for level 2" in caller.type("\r").text


def test_the_final_grid_stays_in_view_before_the_tally(caller):
    end_level(caller, cubes=20, wait=1400)
    assert "The grid is full" in caller.lines[9] and "Score 1000" in caller.text
    assert all(len(re.findall("▀▀▀|▓▀▓", row)) == 10 for row in playfield(caller)[10:])
    assert "Carried forward" in caller.wait(100).text


def test_the_tally_adds_up_to_the_score_at_every_step(caller):
    caller.game.banked = 1234
    end_level(caller, cubes=40, early_drops=7)
    for _ in range(22):
        figures = [int(line[21:58].split()[-1]) for line in caller.lines[5:10]]
        assert figures[:3] == [1234, 2000, 7]
        assert sum(figures) == caller.emulator.number_after("Score")
        caller.wait(70)
    assert sum(figures) == caller.game.score == 4041


def test_no_panel_contradicts_a_missed_target(caller):
    assert "Missed. One last" in end_level(caller, cubes=1).text
    assert "Keep going" not in caller.text


def test_no_panel_promises_a_bonus_round_at_a_score_that_has_been_passed(caller):
    assert "at 3000" in caller.text
    caller.game.banked = 2999
    with_tiles(caller, 4)
    assert "earned!" in caller.type("k").type(" ").text and "at 3000" not in caller.text
    assert "earned!" in end_level(caller, cubes=1).text
    assert "at 3000" not in caller.type("\r\r").text


def test_a_bonus_round_has_its_own_screen_and_a_countdown(caller):
    assert "A bonus round is yours!" in end_level(caller, cubes=50).text
    assert "points for every Cube" in caller.type("\r").text
    assert "seconds left" in caller.type("\r").text
    for _ in range(4):
        caller.wait(15_000).type("j")
    assert "Time is up" in caller.text
    assert "points won" in caller.wait(1500).text


def test_the_last_chance_is_picked_by_digit_or_by_arrows(board):
    outcomes = []
    for number, keys in enumerate([LEFT * 2 + "\r", "2", "\r", "l\r", "5"]):
        caller = board.playing("rampcube", f"Player {number}", seed="keys")
        game = caller.game
        assert "Pick the same tile" in end_level(caller, cubes=1).type("\r").text
        outcomes.append("A match!" in caller.type(keys).text)
        assert game.verdict.player == number and "Computer" in caller.lines[10]
    assert outcomes.count(True) == 1
    assert len(board.scores()) == 4


def test_save_then_load_dont_load_and_erase(board, caller):
    assert "Game saved." in end_level(caller, cubes=20).type("\rs").text
    first_deal = caller.game._seed
    assert "level 2 with 1300 points" in caller.type("qy\r\rr\r").text
    assert "Level 1" in caller.type("\r").text
    game = caller.type("qy\rr\rl").game
    assert (game.level, game.score, game.phase) == (2, 1300, Phase.READY)
    assert game._seed != first_deal
    assert "Level 1" in caller.type("qy\r\rr\rey").text
    assert "Target 550" in caller.type("qy\rr\r").text


def test_s_switches_sound_where_it_cannot_save(board, caller):
    assert "Sound is on." in caller.type("s").text
    guest = board.playing("rampcube", None)
    assert "Sound is on." in end_level(guest, cubes=20).type("\rs").text


def test_the_score_is_stored_before_initials_are_asked_for(board, caller):
    assert "Your initials" in score_a_point(caller).type("qy").text
    assert len(board.scores()) == 1
    assert " XZ " in caller.type("xy\x7fz\r").text
    assert b"XZ" in board.bulletin()


def test_initials_default_from_the_handle(board):
    score_a_point(board.playing("rampcube", "Test Caller Two")).type("qy\r")
    assert board.scores()[0].typed_initials == "TCT"


def test_only_a_best_game_in_the_top_five_is_asked_for_initials(board):
    post_score(board, "Tester", "rampcube", 10)
    assert "initials" not in score_a_point(board.playing("rampcube")).type("qy").text
    for number in range(4):
        post_score(board, f"Player {number}", "rampcube", 10)
    text = score_a_point(board.playing("rampcube", "Sixth")).type("qy").text
    assert "Game over" in text and "initials" not in text


def test_an_overloaded_server_draws_less_often_but_answers_keys_at_once(board):
    caller = board.playing("rampcube").wait(1000)
    caller.runtime.timers._overloaded_until = float("inf")
    caller.wait(1000)
    before = len(caller.frames)
    times = [time for time, _ in caller.wait(10_000).frames[before:]]
    assert times and all(later - earlier >= 200 for earlier, later in pairwise(times))
    assert caller.sent_for(LEFT) and caller.game.now == 12_000
