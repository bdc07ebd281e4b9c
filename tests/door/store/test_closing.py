"""Days, months and seasons close, and each person has one attempt."""

import json
import shutil
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from door.board import time_zone
from door.board.settings import Settings
from door.cli.main import main
from door.console import folder as console
from door.features.players import queries as admin
from door.features.tables import stored_games
from door.session.call_info import CallInfo
from door.store import attempts, calendar, games, players, seasons
from door.store.closing import close_days
from dropfiles import Caller
from tests.door.calls import Board
from tests.door.setups import score_a_point, seed_rolling
from tests.door.store.sample import ANN, BOB, TODAY, YESTERDAY, noon, snapshot

RELEASED = Path(__file__).with_name("released")
WATCH_YESTERDAY = "hw"


def at(text):
    return datetime.fromisoformat(text).timestamp()


@pytest.fixture
def command(board, monkeypatch, capsys):
    monkeypatch.setattr(console, "time", lambda: board.time)

    def run(*words):
        assert main([*words, "--data", str(board.data.path)]) == 0
        return capsys.readouterr().out

    return run


def daily(board, name, game="dice"):
    return board.call(name, game=game, daily=True).type("\r" if game == "dice" else "\r\r")


def take_one_roll(caller):
    return caller.type(" ").wait(400).type(caller.emulator.dice_move(set(range(1, 10))))


def stay(caller, minutes):
    for _ in range(minutes):
        caller.wait(60_000).type("x")
    return caller


def places(board):
    return sorted(board.sql("SELECT period, game_id FROM bests"))


@pytest.mark.parametrize("game", ["dice", "rampcube"])
def test_an_abandoned_daily_has_ended_when_the_sysop_looks_months_later(board, command, game):
    board.time = at("2026-01-31 12:00")
    caller = daily(board, "Ann", game)
    (take_one_roll if game == "dice" else score_a_point)(caller).hang_up()
    board.time = at("2026-06-15 12:00")
    (row,) = json.loads(command("scores", "--json", "--all"))
    assert row["score"] > 0 and row["rank"] == 1
    assert board.sql("SELECT finished FROM games") == [(at("2026-02-01 00:15"),)]
    assert board.sql("SELECT completed FROM attempts") == [(0,)]
    assert "0 wrong" in command("verify")
    assert "High scores" in board.at_menu("Ann").text


def test_replays_open_and_winners_are_named_at_closing_and_not_before(board, command):
    daily(board, "First").play_dice().hang_up()
    daily(board, "Late").hang_up()
    board.time = at("2026-03-15 00:14")
    guest = board.at_menu(None)
    assert "No peeking" in guest.type(WATCH_YESTERDAY).text
    assert "Yesterday's winner" not in command("scores")
    assert "takes the" not in board.at_menu(None).type("n").text
    assert "Winners on 2026-03-13" in board.at_menu(None, ansi=False).type("t").text
    assert b"Yesterday's winner" not in board.bulletin()
    assert "Watching First" in guest.type("\r").wait(60_000).type("w").text
    assert b"Yesterday's winner" in board.bulletin()
    assert "Yesterday's winner" in command("scores")
    assert "First takes the" in board.at_menu(None).type("n").text


@pytest.mark.parametrize("game", ["dice", "rampcube"])
def test_a_player_who_is_on_is_warned_and_then_stopped(board, command, game):
    board.time = at("2026-03-14 23:59")
    caller = (take_one_roll if game == "dice" else score_a_point)(daily(board, "Ann", game))
    assert "daily closes" not in stay(caller, 10).text
    assert "your daily closes" in stay(caller, 2).text and "in 4 min" in caller.text
    stay(caller, 3)
    assert "has closed, so your attempt ends here" in caller.wait(61_000).text
    assert "Game over" in caller.type("\r").text and "daily closes" not in caller.text
    assert places(board) == [(TODAY, 1)] and "0 wrong" in command("verify")


def test_an_offer_to_resume_that_is_taken_too_late_allows_no_move(board, command):
    take_one_roll(daily(board, "Ann")).hang_up()
    board.time = at("2026-03-15 00:14")
    caller = board.at_menu("Ann")
    assert "your daily closes" in caller.text
    assert "has closed" in caller.wait(61_000).type("\r").text
    caller.type(" ")
    assert board.record().count(":r ") == 1 and "0 wrong" in command("verify")


def test_closing_waits_a_moment_for_a_call_that_is_in_mid_play(sample):
    closes_at = at("2026-03-15 00:15")
    sample.do(games.write, ANN, 1, snapshot(daily=True, playing_at=closes_at - 1))
    assert not sample.do(close_days, closes_at)
    assert sample.do(close_days, closes_at + games.LEASE_SECONDS)
    assert sample.sql("SELECT finished FROM games") == [(closes_at,)]


@pytest.mark.parametrize(
    ("began", "kept", "table"), [(noon(TODAY), 5, [("Ann", 5)]), (None, 9, [])]
)
def test_a_write_that_ends_a_daily_too_late_changes_nothing_in_its_day(sample, began, kept, table):
    game = snapshot(score=5, daily=True, began=began)
    sample.do(games.write, ANN, 1, game)
    sample.do(games.write, ANN, 1, game._replace(score=9, finished=noon("2026-03-15")))
    assert sample.table(TODAY) == table and sample.sql("SELECT score FROM games") == [(kept,)]


def test_a_damaged_attempt_keeps_no_other_open(sample):
    damaged, sound = (sample.finish(p, 5, YESTERDAY, daily=True, finished=None) for p in (ANN, BOB))
    sample.sql("UPDATE games SET day = '2026-02-30' WHERE id = ?", damaged)
    sample.turn_to()
    assert sample.sql("SELECT id FROM games WHERE finished") == [(sound,)]


def test_a_league_daily_that_the_clock_ends_waits_for_the_hub(sample):
    sample.sql("INSERT INTO league_deals VALUES (?, 'dice', 'seed', 1)", YESTERDAY)
    sample.begin_daily(ANN, snapshot(score=5, daily=True, day=YESTERDAY, began=noon(YESTERDAY)))
    sample.turn_to()
    waiting = "SELECT finished FROM league_outbox JOIN games ON id = game_id"
    assert sample.sql(waiting) == [(at("2026-03-14 00:15"),)]


@pytest.mark.parametrize(("day", "is_placed"), [("2026-03-20", True), ("2026-04-02", False)])
def test_a_daily_that_release_1_left_takes_no_place_once_its_month_is_over(
    tmp_path, day, is_placed
):
    with closing(Board(shutil.copytree(RELEASED / "folder-1.0.0", tmp_path / "data"))) as board:
        board.time = noon(day)
        board.at_menu(None)
        assert board.sql("SELECT score FROM games WHERE id = 7 AND finished") == [(230,)]
        assert ((TODAY, 7) in places(board)) == is_placed


@pytest.mark.parametrize("name", ["version-1.db", "version-2.db"])
def test_a_released_store_keeps_every_place(tmp_path, name):
    shutil.copyfile(RELEASED / name, tmp_path / "rampdoor.db")
    with closing(Board(tmp_path)) as board:
        before = places(board)
        board.time = noon("2027-06-01")
        board.at_menu(None)
        assert before and places(board) == before
        assert not board.sql("SELECT id FROM games WHERE daily AND finished IS NULL")


def span_a_month_and_a_season(sample, player, score):
    return sample.finish(
        player, score, "2026-02-28", began=noon("2026-02-28"), finished=noon(TODAY)
    )


def test_a_game_that_spans_periods_counts_for_all_time_even_after_a_merge_or_deletion(sample):
    sample.do(seasons.open_new, "Spring", noon("2026-03-01"))

    def tables():
        return [sample.table(period) for period in ("all", "2026-03", "season 1", "2026-02")]

    span_a_month_and_a_season(sample, BOB, 500)
    assert tables() == [[("Bob", 500)], [], [], []]
    sample.finish(ANN, 100)
    best = sample.finish(ANN, 900)
    merge(sample, "Bob", "Ann")
    sample.do(stored_games.delete_game, sample.do(stored_games.stored_game, best))
    assert tables() == [[("Ann", 500)], [("Ann", 100)], [("Ann", 100)], []]


def test_a_stored_game_that_spans_two_months_keeps_its_place_through_a_merge(sample):
    sample.finish(ANN, 1)
    game = sample.finish(BOB, 500)
    sample.sql("UPDATE games SET day = '2026-02-28' WHERE id = ?", game)
    merge(sample, "Bob", "Ann")
    assert sample.table("2026-03") == [("Ann", 500)]


def test_a_season_that_opens_during_a_game_does_not_count_it(board, command):
    caller = board.playing("dice", seed=seed_rolling(9)).type(" 9\r").wait(2000)
    command("season", "Spring")
    board.sql("UPDATE seasons SET opened = ?", board.time - 1)
    caller.type("qy")
    assert places(board) == [("2026-03", 1), ("all", 1)]


def test_a_guest_cannot_keep_a_score_into_a_season_that_has_closed(board):
    board.sql("INSERT INTO seasons VALUES (1, 'Spring', ?, NULL)", board.time - 60)
    guest = board.playing("dice", None, seed=seed_rolling(9)).type(" 9\rqy").wait(2000)
    board.sql("UPDATE seasons SET closed = ?", board.time - 1)
    guest.type("kMaya\rsecret word\rsecret word\r")
    assert places(board) == [("2026-03", 1), ("all", 1)]


def test_calls_in_parallel_cannot_park_several_games(board):
    callers = [board.at_menu().type("d") for _ in range(3)]
    for caller in callers:
        caller.type("\r")
    assert "is waiting" in callers[2].text
    assert board.sql("SELECT count(*) FROM games") == [(1,)]


def test_a_game_begun_while_the_store_is_locked_ends_the_one_that_waits(board, command):
    board.playing("dice", seed=seed_rolling(9)).type(" 9\r").hang_up()
    caller = board.at_menu().type("q")
    board.lock_store("EXCLUSIVE")
    caller.type("d").wait(10_000).type("\r").wait(10_000)
    board.unlock_store()
    caller.wait(2000)
    assert board.sql("SELECT score, finished IS NULL FROM games") == [(90, 0), (0, 1)]
    assert "0 wrong" in command("verify")


def test_of_several_games_that_an_earlier_release_left_one_waits_and_all_are_kept(sample):
    for score in (30, 20, 10):
        sample.finish(ANN, score, "2026-01-31", finished=None)
    sample.turn_to()
    assert sample.sql("SELECT score, finished IS NULL FROM games") == [(30, 0), (20, 0), (10, 1)]
    assert (sample.table(), sample.table("2026-03")) == ([("Ann", 30)], [])


def merge(sample, source, target):
    both = (admin.choose_player(sample.store, name) for name in (source, target))
    sample.do(admin.merge, *both, time.time())


@pytest.mark.parametrize("names", [("Ann", "Bob"), ("Bob", "Ann")])
@pytest.mark.parametrize("later", [{}, {"finished": None}])
def test_a_merge_keeps_the_earlier_attempt_and_one_unfinished_game(sample, names, later):
    sample.finish(ANN, 770, daily=True, record="0:q ")
    sample.finish(BOB, 2600, daily=True, **later)
    for player in (ANN, BOB):
        sample.finish(player, 5, finished=None)
    merge(sample, *names)
    assert sample.table(TODAY) == [(names[1], 770)]
    assert sample.do(games.play_status, ANN, "dice", TODAY).daily_score == 770
    assert sample.sql("SELECT completed FROM attempts") == [(0,)]
    assert sample.sql("SELECT count(*), sum(finished IS NULL) FROM games") == [(4, 1)]


def test_a_merge_keeps_an_earlier_attempt_whose_score_was_deleted(sample):
    first = sample.finish(ANN, 770, daily=True)
    sample.do(stored_games.delete_game, sample.do(stored_games.stored_game, first))
    sample.finish(BOB, 2600, daily=True)
    merge(sample, "Ann", "Bob")
    assert sample.table(TODAY) == []


def from_bbs(handle, real_name, number=42):
    caller = Caller("DOOR32.SYS", real_name, handle, handle, number)
    return CallInfo("test").from_drop_file(caller, Settings()).identity


@pytest.mark.parametrize(
    ("calls", "is_same"),
    [
        ([("Ada2", "Ada Quill")], True),
        ([("Ada2", "ADA QUILL"), ("Ada2", "Ada Reed"), ("Ada3", "Ada Reed")], True),
        ([("Zed", "Zed Reed")], False),
        ([("Ada2", "Ada Quill", 43)], False),
        ([("Ada2", None)], False),
    ],
)
def test_an_attempt_stays_spent_under_a_new_handle_but_not_for_a_new_person(sample, calls, is_same):
    sample.finish(from_bbs("Ada", "Ada Quill"), 770, daily=True)
    for details in calls:
        player = sample.do(players.arrive, from_bbs(*details), 1, noon(TODAY))
    assert sample.do(attempts.is_spent, player.ref.id, "dice", TODAY) == is_same
    assert sample.table(TODAY) == [(calls[-1][0] if is_same else "Ada", 770)]


def test_a_zone_further_west_does_not_reopen_a_day(sample):
    one_at_night = datetime(2026, 2, 1, 1, tzinfo=UTC).timestamp()
    for zone in ("UTC", "America/New_York", "UTC-12"):
        (sample.folder / "time-zone.txt").write_text(zone)
        time_zone.use_boards_zone(sample.folder)
        sample.do(close_days, one_at_night)
        assert sample.do(calendar.day_at, one_at_night) == "2026-02-01"
        assert sample.do(calendar.last_closed_day, "2026-02-01") == "2026-01-31"
        assert not sample.do(calendar.is_closing_due, one_at_night)
    assert sample.do(calendar.day_at, one_at_night + 2 * 86_400) == "2026-02-02"
