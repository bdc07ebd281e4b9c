"""Rampcube on a line that is slow, silent or unreliable, and on a page that is hidden."""

from itertools import pairwise
from random import Random

import pytest

from ansi_art.canvas import Canvas
from door.cli.main import main
from door.session.endings import SILENT, STOPPED, TIME_UP
from door.session.overlays import status_line
from door.session.session import SILENT_CALL_MS
from door.terminal.prober import PROBE
from games.record import FREE_STOP_AFTER_MS, STOPS_ALLOWED, Stop
from tests.door.calls import COUNT_MS, click_at
from tests.door.far_caller import FarCaller

HIDDEN = "\x1b[?9p"


def playing(board, round_trip=0, jitter=0, **info):
    """A game whose line has been timed, and whose first tile is still on the ramp."""
    caller = FarCaller(board, round_trip, jitter, game="rampcube", **info)
    return caller.wait(1000).put("\r").wait(2500)


def recorder_of(caller):
    return caller.call.activity.game.recorder


def until(caller, condition, step=5):
    for _ in range(60_000 // step):
        if condition():
            return caller
        caller.wait(step)
    raise AssertionError(caller.text)


def catch(caller):
    field = caller.game.field
    return until(caller.put(str((field.ramp[0][1].lane + 1) % 10)), lambda: field.held)


def time_lost(caller, milliseconds):
    before = caller.type("").game.now
    return milliseconds - (caller.wait(milliseconds).type("").game.now - before)


def stall(caller):
    caller.up.stall(), caller.down.stall()
    return caller


def recover(caller):
    caller.up.recover(), caller.down.recover()
    return caller


def play_for(caller, milliseconds):
    for _ in range(milliseconds // 500):
        caller.put("x").wait(500)
    return caller


@pytest.mark.parametrize(("round_trip", "allowance"), [(20, 0), (100, 100), (250, 250), (900, 300)])
def test_a_tile_is_held_for_two_seconds_and_a_round_trip_up_to_the_cap(
    board, round_trip, allowance
):
    caller = catch(playing(board, round_trip))
    caught_at = caller.now
    until(caller, lambda: not caller.game.field.held)
    assert caller.now - caught_at == pytest.approx(2000 + allowance, abs=10)


@pytest.mark.parametrize(("next_key_after", "lost"), [(100, 0), (250 + 200, 250)])
def test_only_a_player_who_waits_to_see_their_drop_is_given_the_time(board, next_key_after, lost):
    caller = catch(playing(board, 250)).wait(600).type(" ")
    began = caller.game.now
    caller.wait(next_key_after).type("j" if caller.game.field.column else "l")
    assert 900 - (caller.wait(900 - next_key_after).type("").game.now - began) == pytest.approx(
        lost, abs=3
    )


def test_a_key_that_was_on_its_way_at_a_miss_does_not_cost_the_allowance(board):
    caller = playing(board, 250)
    field = caller.game.field
    caller.put("1" if field.ramp[0][1].lane > 4 else "0")
    until(caller, lambda: field.landings).type("j" if field.column else "l")
    assert time_lost(caller, 900) == pytest.approx(250, abs=10)


def test_the_clock_never_stands_still_on_a_slow_line_with_jitter(board):
    caller = playing(board, 250, 30)
    times = [caller.wait(40).type("").game.now for _ in range(300)]
    assert caller.game.field.landings > 3
    assert min(after - before for before, after in pairwise(times)) >= 19


def test_on_a_quick_line_the_clock_keeps_time_and_no_delay_is_shown(board):
    caller = playing(board, 10)
    assert time_lost(caller, 12_000) == 0 and caller.probes > 20 and " ms" not in caller.text


def test_a_slow_line_is_shown_on_the_status_line(board):
    assert "250 ms  Time left" in playing(board, 250).lines[-1]
    narrow = Canvas([status_line("Tester", "", "Time left 60 min", 39, 250)], width=39)
    assert narrow.lines()[0].split()[:3] == ["Tester", "250", "ms"]


def test_a_game_from_afar_verifies(board):
    caller = catch(playing(board, 250, 30)).put(" ").wait(8000)
    recover(stall(caller).wait(3000)).wait(4000).put("qy").wait(1000).hang_up()
    assert board.scores()[0].score == 1
    assert main(["verify", "--data", str(board.data.path)]) == 0


def test_answers_are_not_keys(board):
    caller = playing(board, 100).wait(25_000)
    assert recorder_of(caller).stopped_by is Stop.AWAY and recorder_of(caller).move_count == 1
    assert caller.wait(board.data.settings.idle_minutes * 60_000 - 25_000).ending.logged == "idle"


def test_a_menu_and_a_paused_game_are_not_probed(board):
    assert FarCaller(board, 100).wait(1000).put("\r").wait(10_000).probes == 0
    caller = playing(board, 100).put("p").wait(1000)
    probes = caller.probes
    assert caller.wait(10_000).probes == probes > 0


def test_a_terminal_that_did_not_answer_at_first_is_not_probed(board):
    caller = board.playing("rampcube")
    opening = len(caller.received)
    assert PROBE not in caller.wait(5000).received[opening:]


def test_answers_do_not_change_the_size_of_the_window(board):
    display = playing(board, 100).call.terminal.display
    assert (display.columns, display.rows, display.encoding) == (80, 24, "cp437")


@pytest.mark.parametrize("answers_one_in", [2, 3, 10**9])
def test_a_terminal_that_answers_only_some_probes_plays_as_one_that_answers_none(
    board, answers_one_in
):
    caller = FarCaller(board, 250, game="rampcube")
    caller.will_answer = lambda probe: probe % answers_one_in == 0
    assert time_lost(caller.wait(1000).put("\r").wait(1000), 18_000) == 0
    assert caller.probes <= 3 or answers_one_in < 10


@pytest.mark.parametrize("seed", range(5))
def test_a_terminal_that_misses_a_probe_now_and_then_is_never_paused(board, seed):
    caller, first = playing(board, 50), 8 + seed
    caller.will_answer = lambda probe: probe < first or (probe - first) % 7
    assert not recorder_of(caller.wait(17_000)).stopped_by
    assert recorder_of(caller).move_count == 0 and caller.call.terminal.prober.shown <= 50


def test_a_terminal_that_stops_answering_can_still_be_played(board):
    caller = playing(board, 50)
    caller.will_answer = lambda probe: False
    caller.wait(3000).put("p").wait(1000).put("p").wait(COUNT_MS + 200)
    assert time_lost(caller, 15_000) == 0 and not caller.wait(2 * SILENT_CALL_MS).ending


@pytest.mark.parametrize("seed", range(12))
def test_a_silent_line_pauses_within_two_seconds_and_one_tile(board, seed):
    chance = Random(seed)
    caller = playing(board, chance.choice([0, 100, 250]), chance.choice([0, 30]), seed=str(seed))
    field = caller.game.field
    field.gap = 300_000  # As late in a level.
    caller.wait(chance.randrange(1000, 4000)).type("")
    landings = field.landings
    assert recorder_of(stall(caller).wait(2000)).stopped_by is Stop.AWAY
    assert field.landings <= landings + 1


def test_a_short_silence_ends_with_the_count_and_its_keys_are_dropped(board):
    caller = recover(stall(playing(board, 100)).wait(3000).put("jjj \r").wait(2000)).wait(400)
    assert "Ready... 3" in caller.text
    assert recorder_of(caller).record().moves.split(":", 1)[1] == "!i 0:!r "
    assert recorder_of(caller).stops_left == STOPS_ALLOWED
    assert recorder_of(stall(caller.wait(3000)).wait(2000)).stopped_by is Stop.PLAYER


@pytest.mark.parametrize(("keys", "silence"), [("p", 3000), (HIDDEN, 3000), ("", 20_000)])
def test_play_waits_for_a_player_who_may_not_be_ready(board, keys, silence):
    caller = recover(stall(playing(board, 100)).put(keys).wait(silence)).wait(5000)
    assert "Paused" in caller.text
    assert "Ready" in caller.put("p").wait(300).text


@pytest.mark.parametrize("pauses", [1, STOPS_ALLOWED])
def test_a_silence_that_counts_plays_on_unless_the_game_would_be_relaxed(board, pauses):
    caller = playing(board, 100).put("pp" * pauses).wait(3000)
    recorder = recorder_of(recover(stall(caller).wait(3000)).wait(3000))
    assert ("Paused" in caller.text, recorder.relaxed) == (pauses == STOPS_ALLOWED, False)


@pytest.mark.parametrize("round_trip", [0, 250])
def test_a_silence_as_play_begins_is_noticed(board, round_trip):
    caller = FarCaller(board, round_trip, game="rampcube").wait(1000)
    caller.put("\r").wait(round_trip // 2 + 50)
    assert caller.game.now < 200 and caller.game.running
    assert recorder_of(stall(caller).wait(2000)).stopped_by is Stop.AWAY


def test_holding_answers_back_gives_little_time_to_think(board):
    caller = playing(board)
    began, played = caller.now, caller.type("").game.now
    for _ in range(12):
        recover(stall(caller).wait(1000)).put("x").wait(100)
    assert recorder_of(caller).stopped_by is None
    assert 0 < (caller.now - began) - (caller.type("").game.now - played) < 1500 + 13_200 / 20


def test_a_silent_call_ends_and_its_game_waits(board):
    caller = stall(playing(board, 100))
    assert not caller.wait(SILENT_CALL_MS).ending
    assert caller.wait(2000).ending is SILENT and not caller.runtime.listed_calls
    assert board.record().endswith(":!i ")


def test_a_modem_is_neither_slow_nor_silent(board):
    caller = FarCaller(board, 50, game="rampcube", baud=2400)  # A probe and its answer take 50 ms.
    caller.wait(15_000).put("\r").wait(19_000)
    assert caller.probes > 10 and recorder_of(caller).move_count == 0
    assert caller.call.terminal.prober.round_trip == 0


def test_a_line_that_is_backed_up_is_neither_slow_nor_silent(board):
    caller = playing(board)
    caller.down.stall()
    until(caller, lambda: caller.call.terminal.prober.unanswered).driver.pause_frames()
    caller.wait(5000).down.recover()
    caller._run(caller.driver.resume_frames).wait(10)
    assert recorder_of(caller).move_count == 0 and max(caller.call.terminal.prober._samples) < 5


def test_a_busy_server_does_not_blame_the_line(board):
    caller = playing(board, 10)
    for _ in range(12):
        until(caller, lambda: caller.call.terminal.prober.unanswered, step=1).loop.now += 0.4
        caller.wait(20)
    assert recorder_of(caller).move_count == 0 and max(caller.call.terminal.prober._samples) < 15


@pytest.mark.parametrize("ending", [TIME_UP, STOPPED])
def test_the_last_answer_is_taken_before_the_line_is_given_back(board, ending):
    caller = playing(board, 250)
    until(caller, lambda: caller.call.terminal.prober.unanswered)
    ended_at = caller.now
    caller.loop.run(lambda: caller.driver.end(ending), until=caller.loop.now + 2)
    assert caller.typed_into_host == b"" and caller.finished_at - ended_at <= 251


def test_a_server_that_stops_awaits_the_last_answer_but_not_for_long(board):
    caller = stall(playing(board, 250))
    until(caller, lambda: caller.call.terminal.prober.unanswered)
    ended_at = caller.now
    caller.loop.finish(caller.runtime.close(STOPPED, 0.35))
    assert caller.finished_at - ended_at == pytest.approx(350, abs=1)


@pytest.mark.parametrize(("play", "relaxed"), [(FREE_STOP_AFTER_MS + 1000, False), (1000, True)])
def test_hiding_the_page_counts_only_soon_after_another_stop(board, play, relaxed):
    caller = playing(board, own_page=True)
    for _ in range(STOPS_ALLOWED + 2):
        assert recorder_of(caller.type(HIDDEN)).stopped_by
        play_for(caller.type("\r").wait(COUNT_MS), play)
    caller.type("qy").hang_up()
    assert bool(board.scores()[0].relaxed) == relaxed
    assert main(["verify", "--data", str(board.data.path)]) == 0


def test_a_hang_up_remembers_the_stop_before_from_the_record(board):
    board.playing("rampcube").wait(1000).hang_up()
    assert board.record().endswith(":!i ")
    board.at_menu().type("\r\r").wait(COUNT_MS + 1000).hang_up()
    assert board.record().endswith(":!p ")
    board.at_menu().type("\r\r").wait(COUNT_MS + FREE_STOP_AFTER_MS + 100).hang_up()
    assert board.record().endswith(":!i ")


def test_a_page_that_is_hidden_while_its_game_is_being_stored_pauses(board):
    caller = playing(board, own_page=True).type("p").type("p" + HIDDEN).wait(5000)
    assert recorder_of(caller).stopped_by


def test_a_window_that_changes_is_a_hidden_page(board):
    caller = playing(board)
    caller.driver.resize(30, 10)
    assert recorder_of(caller.type("")).stopped_by is Stop.AWAY


def test_a_click_made_before_the_screen_could_be_seen_does_not_count(board):
    caller = playing(board, 250, own_page=True).type("q")
    lines = caller.session.screen.draw().lines()
    click = click_at(lines[22].index("play on"), 22)
    assert recorder_of(caller.wait(200).type(click)).stopped_by
    assert not recorder_of(caller.wait(600).type(click)).stopped_by
