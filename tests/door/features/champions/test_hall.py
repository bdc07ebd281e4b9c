import shutil
from datetime import datetime
from pathlib import Path

from door.features.champions.hall import past_contests, read_winners
from door.store import games, seasons
from tests.door.calls import DAY, DOWN
from tests.door.setups import post_score
from tests.door.store.sample import TODAY, SampleStore, member, snapshot


def rows(caller):
    return [" ".join(line.replace("·", "").replace("»", "").split()) for line in caller.lines]


def write(board, work, *arguments):
    with board.data.store.transaction(write=True) as db:
        work(db, *arguments)


def test_a_month_turns_over_during_a_call(board):
    board.time = datetime(2026, 12, 31, 23, 56).timestamp()
    board.call("Ann", game="dice", daily=True).type("\r").play_dice()
    post_score(board, "Bob", "dice", 500), post_score(board, "Cy", "dice", 500)
    board.time = datetime(2026, 12, 31, 23, 59).timestamp()
    caller = board.at_menu("Ann").type("f")
    assert "When December 2026 ends" in caller.text
    assert "1. Ann 10 1 1" in rows(caller.type("s")) and "10, 7, 5, 4 and 3" in caller.text
    assert "Bob" not in caller.type("\r\r").wait(61_000).type("f").text
    for _ in range(5):
        caller.type("\r").wait(180_000).type("f")
    assert {"Dice Rollers Bob 500 points", "Dice Rollers Cy 500 points"} <= set(rows(caller))
    assert "Daily standing Ann 10 points" in rows(caller) and "Rampcube nobody" in rows(caller)
    assert "»" in next(line for line in caller.type(DOWN).lines if "Cy" in line)
    assert "January 2027" in caller.type("s").text and "Nobody yet" in caller.text
    board.sql("UPDATE players SET banned = 1 WHERE name = 'Bob'")
    assert "Dice Rollers Cy 500 points" in rows(caller.type("\r\rf"))


def test_a_running_season_comes_first_and_then_enters_the_hall(board):
    post_score(board, "Bob", "dice", 7000)
    board.time += 1
    write(board, seasons.open_new, "[Spring] Cup", board.time)
    caller = board.playing("dice", "Ann").play_dice()
    assert "Dice Rollers - Season: [Spring] Cup" in caller.text and "number 1" in caller.text
    assert "Season: [Spring] Cup" in caller.type("\rh").text and "Bob" not in caller.text
    assert "Spring" not in caller.type("\rf").text
    write(board, seasons.close_running, board.time + DAY)
    assert f"{TODAY} to 2026-03-15" in caller.type("\rf").text
    assert any(row.startswith("Dice Rollers Ann") for row in rows(caller))
    assert "Round 1 of 5" in caller.type("w").text


def test_older_winners_are_on_later_pages_and_in_plain_text(board):
    for month in range(1, 7):
        board.time = datetime(2025, month, 15).timestamp()
        post_score(board, f"Winner {month}", "dice", 100)
    board.time = datetime(2026, 1, 1).timestamp()
    caller = board.at_menu().type("f")
    assert "Winner 3" in caller.text and "Winner 2" not in caller.text
    assert "Winner 1" in caller.type("\t").text and "Page 2 of 2" in caller.text
    plain = board.at_menu("Reader", ansi=False).type("f")
    assert b"January 2025:\r\nDice Rollers: Winner 1, 100 points" in plain.sent_for("n")
    assert b"earns 2," in plain.sent_for("s")


def test_a_player_below_the_standing_still_sees_their_points(board):
    for number in range(12):
        game = snapshot(f"t{number}", 100 - number, daily=True, finished=board.time)
        write(board, games.write, member(f"P{number}"), 1, game)
    shown = rows(board.at_menu("P11").type("ts"))
    assert shown[15:17] == ["6. P9 2 1 0", "P11 2 1 0"]


def test_a_locked_store_leaves_the_caller_at_the_menu(board):
    caller = board.at_menu()
    board.lock_store("EXCLUSIVE")
    assert "Hall of fame" in caller.type("f").wait(4000).text
    assert "cannot be reached" in caller.text


def test_the_months_of_a_released_store_are_in_the_hall(tmp_path):
    released = Path(__file__).parents[2] / "store" / "released" / "version-1.db"
    shutil.copyfile(released, tmp_path / "rampdoor.db")
    sample = SampleStore(tmp_path)
    sample.turn_to("2026-04-01")
    march, february = (sample.do(read_winners, c) for c in sample.do(past_contests, "2026-04-01"))
    sample.store.close()
    assert [(s.name, s.score) for s in february.by_game[0].scores] == [("Test Member", 1580)]
    assert [s.name for s in march.by_game[0].scores] == ["[ABC]Test Visitor"]
    assert [(entry.name, entry.points) for entry in march.of_standing] == [("Test Member", 20)]
