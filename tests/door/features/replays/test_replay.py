import pytest

from door.store import games
from tests.door.calls import DOWN
from tests.door.setups import configure, seed_rolling
from tests.measure.players import PLAYERS, play_dice, play_rampcube


def watching(board, recorder):
    call = board.call("Star").call
    record, game = recorder.record(), recorder.game
    snapshot = games.Snapshot(
        "t",
        record.game,
        False,
        call.clock.today,
        record.to_text(),
        game.score,
        game.reach,
        call.clock.unix_time,
    )
    with board.data.store.transaction(write=True) as db:
        games.write(db, call.player, call.number, snapshot)
    return board.at_menu(seconds=0).type("hw")


@pytest.fixture(scope="module")
def two_levels():
    return play_rampcube(PLAYERS["novice"], "replay", levels=2)


def test_a_dice_game_plays_to_its_score(board):
    recorder = play_dice("replay")
    caller = watching(board, recorder)
    assert "Watching Star" in caller.text
    assert f"The replay is over: {recorder.game.score} points" in caller.wait(200_000).text
    assert "Dice Rollers - All time" in caller.type("\r").text


def test_rampcube_plays_at_the_speed_it_was_played(board, two_levels):
    caller = watching(board, two_levels)
    assert caller.wait(10_000).type("").game.now == 10_000
    assert caller.type("++").wait(1000).type("").game.now == 14_000
    assert caller.type(" ").wait(5000).type("").game.now == 14_000
    assert "Paused" in caller.text
    assert caller.type(" ---").wait(1000).type("").game.now == pytest.approx(14_500, abs=20)


def test_skip_goes_to_the_next_level_and_then_to_the_end(board, two_levels):
    caller = watching(board, two_levels)
    assert "Get ready for level 2" in caller.type("n").wait(1).text
    assert f"over: {two_levels.game.score} points" in caller.type("n").wait(1).text


def test_the_tally_is_shown_and_watching_is_not_idling(board, two_levels):
    configure(board, idle_minutes=1)
    caller = watching(board, two_levels).type("+++")
    while caller.game.running:
        caller.wait(50)
    assert "The grid is full" in caller.text
    assert not caller.wait(60_000).ending


def test_any_place_can_be_picked(board):
    for number in range(9):
        board.playing("dice", f"Player {number}", seed=seed_rolling(9)).type(" 9\rqy")
    assert "Watching Player 8" in board.at_menu().type("h" + DOWN * 8 + "w").text


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ("'rubbish'", "damaged"),
        ("x'ff00'", "damaged"),
        ("replace(record, ':r ', ':t99 ')", "damaged"),
        ("replace(record, '\"rules\": 1', '\"rules\": 0')", "does not have"),
    ],
)
def test_a_record_that_cannot_be_played_says_why(board, damage, words):
    caller = watching(board, play_dice("replay")).type("\r")
    board.sql(f"UPDATE games SET record = {damage}")
    assert words in caller.type("w").wait(3000).text
    assert "All time" in caller.type("\r").text
