from door.store import seasons
from tests.door.setups import post_score, seed_rolling


def play_daily(board, name):
    return board.call(name, game="dice", daily=True).type("\r")


def test_the_high_scores_open_where_the_callers_newest_game_is(board):
    post_score(board, "Fourth", "dice", 100)
    for name in "First", "Second", "Third":
        play_daily(board, name).play_dice()
    last = play_daily(board, "Fourth").type(" ")
    last.type(last.emulator.dice_move(set(range(1, 10))) + "qy").hang_up()
    caller = board.at_menu("Fourth")
    assert "Today's daily" in caller.type("h").text and "4. Fourth" in caller.text
    assert "4. Fourth" in caller.type("\rt").text


def test_a_caller_with_no_place_is_shown_the_first_table_that_has_any(board):
    play_daily(board, "First").play_dice()
    assert "1. First" in board.at_menu(None).type("h").text


def test_a_caller_below_the_last_place_sees_their_own_row(board):
    for place in range(12):
        post_score(board, f"Player{place}", "dice", 900 - place)
    caller = board.playing("dice", seed=seed_rolling(9)).type(" 9\rqy\rh")
    assert "13. Tester" in caller.text and "1. Player0" in caller.text


def test_a_running_season_comes_first_for_a_caller_who_has_not_played_in_this_call(board):
    post_score(board, "Ann", "dice", 100)
    board.time += 60
    with board.data.store.transaction(write=True) as db:
        seasons.open_new(db, "Winter", board.time - 1)
    board.playing("dice", "Bob").play_dice()
    assert "Season: Winter" in board.at_menu("Ann").type("h").text
