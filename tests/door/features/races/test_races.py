import re

import pytest

from door.cli.main import main
from door.features.races.queries import run_to_race
from door.store import races, records
from tests.door.calls import RIGHT
from tests.door.setups import score_a_point, seed_rolling
from tests.door.store.sample import TODAY, member

NINE_THEN_SEVEN = seed_rolling(9, 7)


@pytest.fixture
def rival(board):
    """Rival has 90 points at Dice Rollers, on a deal that opens with a 9 and a 7."""
    board.playing("dice", "Rival", seed=NINE_THEN_SEVEN).type(" 9\rqy").hang_up()


def race(board, keys, name="Tester"):
    return board.at_menu(name).type("hg\r" + keys + "qy")


def words(caller):
    return " ".join(caller.text.split())


def test_in_a_daily_the_leaders_score_comes_only_after_each_round(board):
    leader = board.call("Leader", game="dice", daily=True).type("\r")
    game = leader.game
    leader.play_dice()
    caller = board.call(game="dice", daily=True).type("\r ")
    assert "Leader had 0 at the start. You are level." in caller.text
    first = game.scorecard[0]
    after = f"Leader had {first} after round 1. You are {first} behind."
    assert after in caller.type("ey").text and after in caller.type("\r ").text
    caller.hang_up()
    assert after in board.at_menu().type("\r").text


def test_the_leaders_ghost_stands_beside_rampcube(board):
    score_a_point(board.call("Leader", game="rampcube", daily=True).type("\r\r")).type("qy")
    caller = board.call(game="rampcube", daily=True).type("\r\r").wait(12_000)
    assert [line[2:14].strip() for line in caller.lines[10:13]] == ["Leader", "had 1", "You -1"]


@pytest.mark.parametrize(
    ("keys", "verdict", "told"),
    [
        (" 9\r 7\r", "You win the race by 70 points!", "They won, with 160 points to your 90."),
        (" 9\r", "dead heat", "They tied"),
        ("", "You lose by 90 points.", "They lost"),
    ],
)
def test_a_race_is_on_the_ghosts_deal_and_its_owner_is_told_once(board, rival, keys, verdict, told):
    caller = race(board, keys)
    assert verdict in caller.text and "Game over" in caller.text
    assert [score.player for score in board.scores()] == ["Rival"]
    owner = board.at_menu("Rival")
    assert "Tester raced your ghost at Dice Rollers." in owner.text and told in owner.text
    assert "race their best" not in owner.text
    assert "High scores" in board.at_menu("Rival").text


def test_the_owner_may_race_the_challengers_best_and_both_records_keep_count(board, rival):
    board.playing("dice", seed=seed_rolling(8)).type(" 8\rqy")
    race(board, " 9\r 7\r").type("aqy")
    owner = board.at_menu("Rival")
    assert "after 1 earlier race" in owner.text and "Their best is 80 points." in owner.text
    assert "Roll 8" in owner.type("g\r ").text
    assert re.search("Tester ·+ 1-2 0", words(owner.type("qy\ry" + RIGHT)))
    assert re.search("Rival ·+ 2-1 0", words(board.at_menu().type("\ry" + RIGHT)))


def test_a_challenger_who_has_only_raced_is_raced_on_their_run(board, rival):
    race(board, " 9\r 7\r")
    owner = board.at_menu("Rival")
    assert "race their run" in owner.text
    assert "Race the ghost of Tester: 160 points." in owner.type("g").text
    assert "You lose by 70 points." in owner.type("\r 9\rqy").text
    assert "They lost, with 90 points to your 160." in board.at_menu().text


def test_a_daily_and_a_race_on_its_deal_are_offered_only_to_those_who_may_watch(board):
    def offered(viewer, day=TODAY):
        with board.data.store.transaction(write=False) as db:
            run = run_to_race(db, member(viewer), member("Tester"), "dice", day)
        return run and run.label

    board.call("Rival", game="dice", daily=True).type("\r").play_dice()
    board.call(game="dice", daily=True).type("\r").play_dice()
    with board.data.store.transaction(write=True) as db:
        races.write(db, member("Tester"), "race", 1, 10, board.time, records.read(db, 2))
    assert (offered("Rival"), offered("Other")) == ("daily", None)
    assert offered("Other", "2026-03-16") == "daily"


def test_a_score_that_has_just_been_deleted_has_gone(board, rival):
    caller = board.at_menu().type("h")
    assert main(["delete-score", "1", "--yes", "--data", str(board.data.path)]) == 0
    assert "That game has gone." in caller.type("w").text


def test_a_result_that_was_not_shown_waits_for_the_next_call(board, rival):
    race(board, "", "One"), race(board, "", "Two")
    assert "Two raced your ghost" in board.at_menu("Rival").text
    assert "One raced your ghost" in board.at_menu("Rival").text


def test_racing_again_and_again_is_news_once_for_each_outcome(board, rival):
    race(board, "").type("aqy" * 5 + "a 9\r 7\rqy")
    text = board.at_menu("Reader").type("n").text
    assert text.count("cannot catch") == text.count("outruns") == 1


def test_a_guests_race_and_a_race_against_yourself_leave_no_result(board, rival):
    for name in (None, "Rival"):
        assert "You lose" in race(board, "", name).text
    assert board.sql("SELECT * FROM races") == []


def test_a_daily_that_you_may_not_watch_cannot_be_raced(board):
    board.call("Leader", game="dice", daily=True).type("\r").play_dice()
    assert "No peeking" in board.at_menu().type("tg").text


def test_a_race_gives_no_hints_and_cannot_begin_inside_a_game(board, rival):
    caller = board.at_menu().type("hg\r h")
    assert "Best:" not in caller.text
    assert "cannot begin in the middle" in caller.type("cg").text


def test_a_race_can_begin_at_game_over_and_be_played_as_plain_text(board, rival):
    caller = board.playing("dice", ansi=False).type("qyg\r 9\rey")
    assert "Rival had 90 after round 1. You are level." in caller.text
    assert "dead heat" in caller.type("qy").text


def test_a_result_that_cannot_be_stored_waits_in_the_spool(board, rival):
    caller = board.at_menu().type("hg\r")
    board.lock_store()
    caller.type("qy").wait(3500).exit()
    board.unlock_store()
    assert "Tester raced your ghost" in board.at_menu("Rival").text


def test_only_the_newest_races_between_two_players_are_kept(board, rival, monkeypatch):
    monkeypatch.setattr(races, "RACES_KEPT", 2)
    race(board, "").type("aqya 9\rqy")
    assert board.sql("SELECT score FROM races ORDER BY id") == [(0,), (90,)]


@pytest.mark.parametrize(
    "command", ["ban Tester", "delete-player Tester", "delete-score 1", "merge Tester Rival"]
)
def test_a_race_goes_with_its_player_or_its_ghost(board, rival, command):
    race(board, "").hang_up()
    assert main([*command.split(), "--yes", "--data", str(board.data.path)]) == 0
    assert "No races yet" in board.at_menu("Rival").type("y").text
