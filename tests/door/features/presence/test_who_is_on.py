"""The list of callers, watching live and ending calls. Each caller is a process of its own."""

import json
import os
import stat
import sys
import time

import pytest

from door.board.options import Options
from door.cli.main import main
from door.features.presence import feed
from door.store import spool
from games.protocol import Mode
from games.record import Record, Stop
from tests.door.calls import COUNT_MS, DAY, DOWN, Emulator, keys_for, timed_moves
from tests.door.setups import pass_time, score_a_point, seed_rolling
from tests.measure.players import PLAYERS, play_rampcube


def watching(board, name="Watcher", **more):
    pass_time(board, 1200)
    watcher = board.at_menu(name, **more).type("ww")
    pass_time(board, 1300)
    return watcher


def picture(caller):
    return caller.lines[:22]


def files(board, suffix=""):
    return sorted((board.data.path / "presence").glob(f"*{suffix}"))


@pytest.fixture
def sysop(board, monkeypatch, capsys):
    def run(*words, status=0):
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda: board.time)
            patch.setattr("door.console.folder.time", lambda: board.time)
            assert main([*words, "--data", str(board.data.path)]) == status
        return "".join(capsys.readouterr())

    return run


def test_the_list_shows_everybody_with_games_first_and_follows_them(board):
    viewer = board.at_menu("Viewer").type("w")
    assert "Viewer (you)" in viewer.text and "to yourself" in viewer.text
    player = board.playing("dice", "[b]@X|01")
    board.call(None)
    pass_time(board, 1500)
    assert "2 callers" in viewer.text
    assert "[b]@X|01" in viewer.lines[6] and "Playing Dice Rollers, round 1" in viewer.lines[6]
    assert "Viewer is not playing" in viewer.type("w").text  # The pick stayed with its caller.
    player.hang_up()
    pass_time(board, 1500)
    assert "@X" not in viewer.text


def test_who_lists_every_call_and_drops_a_killed_node_and_then_its_files(board, sysop):
    assert sysop("who") == "Nobody is on.\n"
    killed = board.playing("rampcube", "Ann", node=3)
    board.call(None)
    pass_time(board, 2100)
    ann, stranger = json.loads(sysop("who", "--json"))
    doing = "Playing Rampcube, level 1"
    assert ann == {"player": "Ann", "node": 3, "line": "test", "doing": doing, "seconds": 2}
    assert (stranger["player"], stranger["doing"]) == (None, "Signing in")
    assert "Ann" in sysop("who")
    board.time += 8
    pass_time(board, 50, frozen=[killed])
    assert "Ann" not in sysop("who") and len(files(board)) == 2
    board.time += 60
    board.at_menu("Next").wait(300)
    assert b"Ann" not in b"".join(path.read_bytes() for path in files(board))


def test_a_watcher_joins_a_long_game_and_stays_within_a_quarter_second(board):
    record = play_rampcube(PLAYERS["casual"], "live", levels=2).record()
    player = board.playing("rampcube", seed="live")
    for wait, move in timed_moves(record)[:220]:
        player.wait(wait).type(keys_for(move))
    player.type("p")
    assert not files(board, ".feed")
    watcher = watching(board)
    assert "1 watching" in player.lines[23]
    assert watcher.emulator.number_after("Score") == player.emulator.number_after("Score") > 0
    player.type("p")
    pass_time(board, COUNT_MS + 100)
    for key in "1739":
        player.type(key)
        seen = []
        for _ in range(5):
            seen.append(picture(player))
            pass_time(board, 50)
        assert picture(watcher) in seen
    watcher.type("\r")
    pass_time(board, 1200)
    assert "watching" not in player.text and not files(board, ".feed")


def test_a_watcher_has_their_own_character_set_and_their_keys_reach_nobody(board):
    player = board.playing("dice", seed=seed_rolling(9))
    watcher = watching(board, encoding="ascii", emulator=Emulator("ascii"))
    watcher.type("e9ys")
    player.type(" ")
    pass_time(board, 600)
    assert "Roll 9" in watcher.text and "Round 1 of 5" in watcher.text
    assert watcher.received.isascii() and Record.from_text(board.record()).moves == "0:r "
    player.type("qy")
    pass_time(board, 200)
    assert "Game over: Tester scored 0 points" in watcher.text


def test_watching_works_in_plain_text(board):
    player = board.playing("dice", seed=seed_rolling(9))
    watcher = watching(board, ansi=False)
    player.type(" ")
    pass_time(board, 200)
    assert b"Tester: Playing Dice Rollers" in watcher.received and b"Roll 9" in watcher.received


@pytest.mark.parametrize("how", ["p", "q", "?", "c", "hang up", "freeze"])
def test_the_grid_is_hidden_whenever_its_clock_stops(board, how):
    player = score_a_point(board.playing("rampcube"))
    watcher = watching(board)
    hidden = player.session.screen._ui.draw_hidden(0).lines()[16:22]
    assert watcher.lines[16:22] != hidden
    if how == "freeze":
        pass_time(board, 1700, frozen=[player])
    else:
        player.hang_up() if how == "hang up" else player.type(how)
        pass_time(board, 150)
    assert watcher.lines[16:22] == hidden and "Paused" in watcher.text


def test_a_watcher_is_told_when_the_player_has_gone(board):
    player = board.playing("dice")
    watcher = watching(board)
    player.hang_up()
    pass_time(board, 2000)
    assert "Tester has left the game" in watcher.text


def test_a_roll_is_not_shown_to_a_watcher_before_its_player(board):
    player = board.playing("dice", seed=seed_rolling(9))
    watcher = watching(board)
    board.lock_store()
    player.type(" ")
    pass_time(board, 1000)
    assert "Roll 9" not in player.text + watcher.text
    board.unlock_store()
    pass_time(board, 800)
    assert "Roll 9" in watcher.text


def test_an_older_call_cannot_try_moves_out_for_a_watcher(board):
    older = board.playing("dice", seed=seed_rolling(9))
    watcher = watching(board)
    board.at_menu()
    older.type(" ")
    pass_time(board, 800)
    assert "newer call" in older.text and "has left" in watcher.text
    assert "Roll 9" not in watcher.text


def test_a_player_cannot_watch_their_own_game(board):
    board.at_menu().type("p\r")
    assert "your own game" in watching(board, "Tester").text and not files(board, ".feed")


def test_a_daily_is_hidden_until_the_watcher_has_played_theirs_to_its_end(board):
    board.call("Finisher", game="dice", daily=True).type("\r").play_dice().hang_up()
    board.call("Quitter", game="dice", daily=True).type("\rqy").hang_up()
    board.call(game="dice", daily=True).type("\r")
    for name in ("Quitter", "Newcomer", None):
        assert "No peeking" in watching(board, name).text
    assert not files(board, ".feed")
    assert "Round 1 of 5" in watching(board, "Finisher").text


def test_yesterdays_daily_is_hidden_from_one_who_has_played_only_todays(board):
    board.call(game="dice", daily=True).type("\r").hang_up()
    board.time += DAY / 2 + 60
    board.call("Watcher", game="dice", daily=True).type("\r").play_dice().hang_up()
    assert "Round 1" in board.at_menu().type("\r").text
    assert "No peeking" in watching(board).text


def test_a_player_can_refuse_watchers_for_good(board):
    board.at_menu().type("ow").hang_up()
    board.playing("dice")
    assert "not open to watchers" in watching(board).text and not files(board, ".feed")


def test_a_game_in_any_other_mode_is_listed_but_cannot_be_watched(board):
    board.playing("dice").call.activity.game.mode = Mode.REPLAY
    watcher = watching(board)
    assert "Playing Dice" in watcher.text and "not open to watchers" in watcher.text


def test_options_spooled_by_release_1_allow_watchers():
    spooled = b'["options", [1, 2, "Ann"], [true, false, false, "ascii"]]'
    assert spool.decode(spooled)[1][1] == Options(True, False, False, "ascii", True)


@pytest.mark.parametrize(("command", "ending"), [("kick", "kicked"), ("ban", "banned")])
def test_the_sysop_ends_a_call_within_two_seconds_and_the_game_is_kept(
    board, sysop, command, ending
):
    player, bystander = board.playing("rampcube"), board.at_menu("Other")
    pass_time(board, 300)
    sysop("rename", "Tester", "Renamed")
    sysop(command, "Renamed", "--yes")
    pass_time(board, 1200)
    assert player.ending.logged == ending and not bystander.ending
    assert board.record().endswith(f":{Stop.SERVER} ") and len(files(board)) == 1
    sysop("unban", "Renamed")
    assert "is waiting" in board.at_menu().text


def test_deleting_a_player_ends_their_call_and_promises_no_game(board, sysop):
    player = board.playing("rampcube")
    pass_time(board, 300)
    sysop("delete-player", "Tester", "--yes")
    pass_time(board, 1200)
    assert "deleted your player" in player.text and "waiting" not in player.text
    assert not board.sql("SELECT 1 FROM games") + board.sql("SELECT 1 FROM players")


def test_kick_reaches_the_title_and_guests_and_says_who_is_not_on(board, sysop):
    board.at_menu().hang_up()
    assert "Tester is not on" in sysop("kick", "Tester", status=1)
    assert "no player 'Zed'" in sysop("kick", "Zed", status=1)
    at_title, guest = board.call(), board.at_menu(None)
    pass_time(board, 300)
    sysop("kick", "Tester")
    pass_time(board, 1200)
    assert at_title.ending and not guest.ending
    sysop("kick", "guest")
    pass_time(board, 1200)
    assert guest.ending


def test_a_folder_that_cannot_be_written_stops_no_game_and_is_logged_once(board, caplog):
    (board.data.path / "presence").write_text("in the way")
    player = board.playing("dice").wait(5000).play_dice().hang_up()
    assert caplog.text.count("cannot be listed") == 1 and player.call.history.entries
    assert "Tester (you)" in board.at_menu().type("w").text


@pytest.mark.parametrize(
    "junk",
    [
        b"\xff\x00\n",
        b"[" * 100_000,
        b'["a", "Bad", [], 1, "", 1, ""]',
        b'["a", "Bad", [1, "x", 2], 1, "", 1, ""]',
        b'["a", "Bad", null, 1, "", NaN, ""]',
        b'["a", "Bad", null, 1, "", 1, "", "../x"]',
    ],
    ids=range(6),
)
def test_a_damaged_list_is_passed_over(board, sysop, junk):
    viewer = board.at_menu().wait(300)
    damaged = board.data.path / "presence" / "x.calls"
    damaged.write_bytes(junk)
    os.utime(damaged, (board.time, board.time))
    assert "1 caller " in viewer.type("w").text and len(json.loads(sysop("who", "--json"))) == 1


@pytest.mark.parametrize("junk", [b"junk\n", b"0 0:t99 \n", b"\xff\n"])
def test_a_damaged_feed_stops_only_the_watching(board, junk):
    player = board.playing("dice")
    watcher = watching(board)
    with files(board, ".feed")[0].open("ab") as file:
        file.write(junk)
    pass_time(board, 200)
    assert "cannot be followed" in watcher.text and "Game over" in player.play_dice().text


def test_watching_carries_on_after_the_files_are_deleted(board):
    player = board.playing("dice", seed=seed_rolling(9))
    watcher = watching(board)
    files(board, ".feed")[0].unlink()
    player.type(" ")
    pass_time(board, 3000)
    assert "Roll 9" in watcher.text


def test_a_feed_does_not_grow_without_bound(board, monkeypatch):
    monkeypatch.setattr(feed, "_MAX_BYTES", 40)
    board.playing("rampcube")
    watcher = watching(board)
    pass_time(board, 8000)
    assert "has left" in watcher.text and not files(board, ".feed"), watcher.text


@pytest.mark.skipif(sys.platform == "win32", reason="it has no modes")
def test_the_files_are_shared_with_the_folders_group_and_nobody_else(board):
    board.data.path.chmod(0o775)
    board.playing("dice")
    watching(board)
    assert {path.suffix for path in files(board)} == {".calls", ".watch", ".feed"}
    assert {stat.S_IMODE(path.stat().st_mode) for path in files(board)} == {0o660}


def test_g_races_the_best_game_of_whoever_is_picked(board):
    player = board.playing("dice", seed=seed_rolling(9))
    pass_time(board, 1200)
    rival = board.at_menu("Rival").type("wg")
    assert "Tester has no game yet that you may race." in rival.text
    player.type(" 9\rqy")
    assert "Race the ghost of Tester: 90 points." in rival.type("g").text
    rival.type("\r")
    pass_time(board, 1200)
    assert "Playing Dice Rollers race" in player.type("\rw").text
    assert "not open to watchers" in player.type(DOWN + "w").text
