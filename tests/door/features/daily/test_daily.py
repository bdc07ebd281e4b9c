from datetime import datetime

from tests.door.calls import DAY
from tests.door.setups import end_level, post_score


def daily(board, name, game="dice"):
    return board.call(name, game=game, daily=True).type("\r")


def first_rolls(caller):
    return [(caller.type(" ").game.dice, caller.type("ey\r"))[0] for _ in range(4)]


def test_everyone_gets_the_days_deal_and_tomorrow_is_another(board):
    rolls = first_rolls(daily(board, "First"))
    assert first_rolls(daily(board, "Second")) == rolls
    board.time += DAY
    assert first_rolls(daily(board, "Third")) != rolls


def test_one_attempt_which_is_resumed_if_the_line_drops(board):
    first = daily(board, "Tester").type(" ")
    roll = first.game.roll
    first.hang_up()
    second = board.call(game="dice", daily=True)
    assert "daily challenge of 2026-03-14" in second.text
    assert f"Roll {roll}" in second.type("\r").text
    second.type("qy")
    assert "had today's attempt" in board.call(game="dice", daily=True).text


def test_two_nodes_cannot_both_begin_it(board):
    one, other = (board.call(game="dice", daily=True) for _ in range(2))
    assert "Round 1" in one.type("\r").text
    assert "had today's attempt" in other.type("\r").text


def test_it_does_not_begin_unless_it_can_be_stored(board):
    caller = board.call(game="dice", daily=True)
    board.lock_store()
    assert "Your attempt is not used up" in caller.type("\r").wait(3100).text
    board.unlock_store()
    assert caller.wait(5000) and board.sql("SELECT * FROM games") == []


def test_a_game_belongs_to_the_day_on_which_it_began(board):
    board.time = datetime(2026, 3, 14, 23, 59).timestamp()
    daily(board, "Tester").wait(120_000).type("qy")
    assert [score.date for score in board.scores()] == ["2026-03-14"]
    assert "Round 1" in daily(board, "Tester").text


def test_rampcube_is_level_6_alone_with_no_saving(board):
    caller = daily(board, "Tester", "rampcube")
    assert "Get ready for level 6" in caller.text
    assert "Sound is" in caller.type("s").text
    assert "That ends today's challenge." in end_level(caller.type("\r"), cubes=0).text
    assert "Game over" in caller.type("\r").text


def test_a_guest_is_invited_to_sign_in(board):
    caller = board.at_menu(None).type("td")
    assert "Sign in now?" in caller.text
    assert "Daily" in caller.type("\rNew\rsecret\rsecret\r\r").lines[0]


def test_the_screen_shows_today_yesterdays_winner_and_streaks(board):
    won = daily(board, "First").play_dice().emulator.number_after("Score")
    board.time += DAY
    daily(board, "First").play_dice()
    text = board.call("Second", daily=True).type("\r").text
    for words in (
        "Today's daily, 2026-03-15",
        "1. First",
        "2026-03-14",
        f"Rollers: First, {won}",
        "First (2)",
    ):
        assert words in text


def test_todays_games_are_hidden_until_your_own_is_finished(board):
    daily(board, "First").play_dice()
    assert "No peeking" in board.at_menu(None).type("tw").text
    caller = board.at_menu().type("tw")
    assert "No peeking" in caller.text
    assert "No peeking" in caller.type("\rd\rcw").text  # from inside the attempt
    assert "Watching" in caller.type("\r\r").play_dice().type("\rw").text


def test_a_daily_that_is_quit_keeps_its_score_but_opens_no_replays_and_earns_no_streak(board):
    daily(board, "First").play_dice()
    quitter = daily(board, "Quitter").type(" ")
    quitter.type(quitter.emulator.dice_move(set(range(1, 10))))
    assert "no streak or replays" in quitter.type("q").text
    quitter.type("y").hang_up()
    assert [score.player for score in board.scores() if score.score] == ["First", "Quitter"]
    caller = board.at_menu("Quitter")
    assert "Dice Rollers done, Rampcube open. Streak: 0 days." in caller.text
    assert "No peeking" in caller.type("tw").text


def test_the_menu_says_which_dailies_are_open_and_your_streak(board):
    assert "Dice Rollers open, Rampcube open. Streak: 0 days." in board.at_menu().text
    daily(board, "Tester").play_dice()
    board.time += DAY
    daily(board, "Tester", "rampcube").hang_up()
    text = board.at_menu().type("q").text
    assert "Dice Rollers open, Rampcube waiting. Streak: 1 day." in text


def test_after_a_daily_there_is_a_line_to_share(board):
    caller = daily(board, "Tester").play_dice()
    line = caller.lines[21].strip()
    score = caller.emulator.number_after("Score")
    assert line.startswith(f"Dice Rollers daily 2026-03-14: {score} points") and line.isascii()
    assert "play again" not in caller.text


def test_arrival_says_who_has_passed_you_and_says_it_once(board):
    post_score(board, "Always ahead", "dice", 900)
    post_score(board, "Tester", "dice", 500)
    board.at_menu()
    for name, score in (("Always ahead", 950), ("Rival", 600), ("Behind", 400)):
        post_score(board, name, "dice", score)
    assert (
        board.at_menu().lines[21].strip()
        == "Rival passed you at Dice Rollers since your last call."
    )
    assert "passed you" not in board.at_menu().text


def test_many_overtakers_fit_on_one_line(board):
    post_score(board, "Tester", "dice", 1)
    board.at_menu()
    for number in range(6):
        post_score(board, f"A caller with a very long name{number}"[-30:], "dice", 2)
    assert board.at_menu().lines[21].endswith("since your last call.")


def test_a_players_own_page(board):
    post_score(board, "Rival", "dice", 900)
    post_score(board, "Tester", "dice", 500)
    daily(board, "Tester").play_dice()
    text = " ".join(board.at_menu().type("y").text.split())
    for words in ("Best 500", "all time 2", "Games played 2", "Boards cleared", "streak: 1 day"):
        assert words in text


def test_who_has_passed_you_is_also_said_with_no_menu(board):
    post_score(board, "Tester", "dice", 500)
    post_score(board, "Rival", "dice", 600)
    assert "Rival passed you" in board.call(game="dice").text


def test_a_suspended_daily_is_offered_after_a_brief_failure_of_the_store(board):
    daily(board, "Tester").hang_up()
    board.lock_store()
    caller = board.at_menu().wait(3100)
    assert "High scores" in caller.text
    board.unlock_store()
    assert "Resume it?" in caller.type("td").text
