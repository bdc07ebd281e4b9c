from tests.door.calls import RIGHT
from tests.door.setups import configure, post_score, score_a_point, seed_rolling


def ninety_points(board, name="Tester"):
    return board.playing("dice", name, seed=seed_rolling(9)).type(" 9\rqy")


def highlighted(caller):
    """The rows of the table whose background is not black."""
    rows = range(16, 21)
    return [caller.lines[y] for y in rows if caller.emulator.screen.buffer[y][20].bg != "black"]


def test_a_player_far_down_sees_their_own_row_their_rank_and_the_gap(board):
    for number in range(7):
        post_score(board, f"Player {number}", "dice", 100 + number)
    caller = ninety_points(board)
    assert "Your rank: 8. Your best: 90. Player 0 is 10 points ahead." in caller.text
    (row,) = highlighted(caller)
    assert "8. Tester" in row


def test_a_game_below_your_best_shows_your_best(board):
    post_score(board, "Tester", "dice", 500)
    assert "Your rank: 1. Your best: 500. Nobody is ahead." in ninety_points(board).text


def test_with_no_place_no_row_is_highlighted(board):
    post_score(board, "Rival", "dice", 500)
    caller = board.playing("dice").type("qy")
    assert "A score of 0 takes no place." in caller.text
    assert highlighted(caller) == [] and "»" not in caller.text


def test_playing_again_counts_against_the_days_plays(board):
    configure(board, plays_per_day=2)
    caller = ninety_points(board)
    assert "Round 1 of 5" in caller.type("a").text
    assert "all of today's games" in caller.type("qya").text
    assert len(board.sql("SELECT * FROM games")) == 2


def test_a_guest_keeps_the_score_by_signing_up(board):
    caller = ninety_points(board, None)
    assert "Press K to sign up" in caller.text and board.scores() == []
    assert "That is number 1 in the table!" in caller.type("kNew\rsecret\rsecret\r").text
    assert [(score.player, score.score) for score in board.scores()] == [("New", 90)]


def test_under_a_daily_limit_a_regular_cannot_pick_the_best_of_a_guests_games(board):
    configure(board, plays_per_day=5)
    ninety_points(board, None).type("kNew\rsecret\rsecret\r")
    caller = ninety_points(board, None).type("kNew\rsecret\r")
    assert "only your first game" in caller.text and len(board.scores()) == 1


def test_a_guest_who_thinks_better_of_it_is_back_at_the_score(board):
    caller = ninety_points(board, None).type("k\r")
    assert "Score 90" in caller.text and board.scores() == []


def test_left_right_and_tab_jump_between_tables(board):
    for name in ("One", "Two"):
        ninety_points(board, name)
    score_a_point(board.playing("rampcube", "Three")).type("qy\r")
    for key in (RIGHT, "\t"):
        assert "Watching Three" in board.at_menu().type(f"h{key}w").text
    assert "Watching Three" in board.at_menu().type("h\t\t\x1b[Dw").text
