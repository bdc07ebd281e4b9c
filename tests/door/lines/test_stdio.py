"""A door on standard I/O: a pty that arrives cooked, or pipes."""

import os
import select
import signal
import subprocess
import termios
from contextlib import suppress

import pytest

from tests.door.calls import Emulator
from tests.door.lines.host import RESTORED, finish, first_roll, within
from tests.door.lines.threaded_server import eventually
from tests.door.processes import RAMPDOOR, Terminal, Wire
from tests.dropfiles.files import PASSWORD, bbsdev, chain, door32


def left_as_found(door):
    modes = termios.tcgetattr(door.slave) == door.cooked
    return modes and os.get_blocking(door.slave) and door.raw.endswith(RESTORED)


def test_a_whole_call_on_a_cooked_pty_shows_each_thing_once_and_keeps_no_password(host):
    door = host.on_pty(LANG="C").expect("Time left")
    assert door.raw.count(b"Time left") == 1
    score = door.send(" ").expect("Your record").send("d\r").play_dice()
    door.send("\rr\r\r").expect("Target 550").send("\x03\x13\x1a\x1czzzqy").expect("Game over")
    assert door.send("\r\rq\r").wait() == 0 and door.process.stderr.read() == b""
    assert left_as_found(door)
    assert b"\xdb" in door.raw and b"\xff" not in door.raw and b"zzz" not in door.raw.lower()
    assert f" {score} " in host.bulletin
    assert "player='Tester' node=2 line=stdio" in host.log
    kept = [path.read_bytes() for path in host.data.rglob("*") if path.is_file()]
    assert PASSWORD.encode() not in b"".join([door.raw, *kept])


def test_a_signal_switches_the_mouse_off(host):
    door = host.on_pty().expect("to begin").send(" ou").expect("Use the mouse")
    door.process.send_signal(signal.SIGTERM)
    door.wait()
    assert door.raw.rindex(b"\x1b[?1000l\x1b[?1006l") > door.raw.rindex(b"\x1b[?1006h")
    assert left_as_found(door)


def test_on_pipes_any_key_is_enough_and_a_utf8_locale_still_gets_cp437(host):
    host.drop("DOOR32.SYS", door32(comm_type=2, socket_handle=-1))
    door = host.on_pipes(LANG="C.UTF-8").expect("to begin").send(" ").expect("Your record")
    assert "█" in door.text and "█".encode() not in door.raw
    for byte in b"\xff\xfbq\xff\xfa\x18\0qq\xff\xf0d\r\n":
        door.send(bytes([byte])).read(0.002)
    door.expect("Press Space").send("qy").expect("Game over").send("\rq\r").to_the_end()
    assert finish(door.process) == (0, b"") and b"\xff" not in door.raw


def test_play_uses_this_terminal_follows_its_size_and_stops_on_ctrl_c(host):
    command = [*RAMPDOOR, "play", "--data", host.data, "--name", "Sam"]
    door = host.own(Terminal(command, Emulator("utf-8"), controlling=True, LC_ALL="C.UTF-8"))
    assert "█" in door.to_menu().expect("Sam").expect("No time limit").text
    termios.tcsetwinsize(door.reading, (10, 40))
    door.expect("40x10")
    termios.tcsetwinsize(door.reading, (30, 100))
    assert door.expect("Your record").send("\x03").wait() == 0
    assert left_as_found(door)


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM], ids=["SIGHUP", "SIGTERM"])
def test_a_signal_suspends_the_game_and_restores_the_terminal_within_a_second(host, number):
    door = host.on_pty("--game", "dice")
    first_roll(door)
    with within(1):
        door.process.send_signal(number)
        assert door.wait() == 0
    assert left_as_found(door) and door.process.stderr.read() == b""
    assert host.suspended() == ["0:r "]


@pytest.mark.parametrize("controlling", [False, True], ids=["EIO", "EIO and SIGHUP"])
def test_a_closed_pty_suspends_the_game_within_a_second(host, controlling):
    host.drop("DOOR32.SYS", door32(comm_type=0, socket_handle=0))
    door = host.on_pty("--game", "rampcube", controlling=controlling)
    door.expect("how to play").send("\r\r3").expect("Space")
    with within(1):
        door.hang_up()
        assert finish(door.process) == (0, b"")
    assert ":g2 " in host.suspended()[0] and "ended='hung up'" in host.log


@pytest.mark.parametrize(
    ("keys", "words"),
    [("", "Your record"), ("r\rlqy", "Your initials")],
    ids=["at the menu", "at name entry"],
)
def test_end_of_file_frees_the_node_within_a_second(host, keys, words):
    door = host.on_pipes().to_menu()
    save = '{"level": 2, "total": 750, "rounds": 0}'  # Its points earn the question about initials.
    host.sql(f"INSERT INTO saves SELECT id, 'rampcube', '{save}', '' FROM players")
    door.send(keys).expect(words)
    with within(1):
        door.process.stdin.close()
        assert finish(door.process) == (0, b"")
    assert door.to_the_end().raw.endswith(RESTORED)


def test_a_hang_up_with_the_store_locked_is_as_quick_and_the_roll_comes_back(host):
    door = host.on_pipes("--game", "dice").expect("how to play").send("\r").expect("Press Space")
    with host.store_locked():
        door.send(" ").expect("One moment")
        with within(1):
            door.process.stdin.close()
            assert finish(door.process) == (0, b"")
    host.on_pipes("--game", "dice").expect("Resume it?").send("\r").expect("add up to")


def test_time_up_is_told_and_restores_the_terminal(host):
    host.drop("CHAIN.TXT", chain(seconds=1))
    door = host.on_pty().expect("Your time is up")
    door.process.terminate()  # rather than wait while the caller reads it
    assert door.wait() == 0 and left_as_found(door)
    assert "ended='time up'" in host.log


def stuffed_door(host, blocking):
    """A door that has painted a roll, and whose output pipe is now full."""
    reading, writing = os.pipe()
    host.callback(os.close, reading)
    os.set_blocking(writing, blocking)
    process = host.launch("--game", "dice", stdin=subprocess.PIPE, stdout=writing)
    wire = Wire(reading, process.stdin.fileno())
    first_roll(wire)
    # Opened afresh, so that the door's end keeps its own blocking mode.
    stuffing = os.open(f"/dev/fd/{writing}", os.O_WRONLY | os.O_NONBLOCK)
    with suppress(BlockingIOError):
        while os.write(stuffing, bytes(select.PIPE_BUF)):
            pass
    os.close(stuffing)
    os.close(writing)
    return process, wire


@pytest.mark.parametrize("blocking", [True, False])
def test_the_last_bytes_wait_for_a_slow_reader(host, blocking):
    process, wire = stuffed_door(host, blocking)
    wire.send("qy\r\r")
    eventually(lambda: (host.data / "rampdoor.log").exists())
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(0.4)
    assert wire.to_the_end().raw.endswith(RESTORED)
    assert finish(process) == (0, b"")


def test_a_call_that_is_typed_ahead_to_its_end_leaves_the_cursor_showing(host):
    door = host.on_pipes("--game", "dice").send("\r qy\r\r").to_the_end()
    assert finish(door.process) == (0, b"") and "games='dice 0'" in host.log
    assert not door.emulator.screen.cursor.hidden


def test_a_dead_reader_does_not_hold_up_a_signal(host):
    process, _ = stuffed_door(host, blocking=True)
    with within(1):
        process.terminate()
        assert finish(process) == (0, b"")


def test_bbsdev_drp_is_found_through_its_variable(host):
    path = host.drop("BBSDEV.DRP", bbsdev(handle="Devon"))
    door = host.own(Terminal([*RAMPDOOR, "door", "--data", host.data], BBSDEV_DRP=str(path)))
    assert "Devon" in door.expect("Time left").text
