"""A door on a socket that it inherits, or connects back to."""

import fcntl
import os
import resource
import socket

import pytest

from door.board.errors import RampdoorError
from door.lines.host_io import choose, open_host_io
from dropfiles import read_caller
from tests.door.lines.host import RESTORED, finish, first_roll, within
from tests.door.processes import Wire
from tests.dropfiles.files import bbsdev, door32


def close_the_console():
    os.close(0)
    os.close(1)


def test_the_host_runs_the_door_twice_and_gets_its_socket_back_as_it_was(host):
    ours, theirs, _ = host.connection()
    host.drop("DOOR32.SYS", door32(comm_type=2, socket_handle=ours.fileno()))
    for blocking, io in ((True, "auto"), (False, "socket")):
        ours.setblocking(blocking)
        door = host.launch("--io", io, pass_fds=[ours.fileno()], preexec_fn=close_the_console)
        wire = Wire(theirs.fileno()).send(b"\xff\xfd\x18").to_menu().send("q\r")
        wire.until(lambda wire=wire: wire.raw.endswith(RESTORED))
        theirs.send(b"for the host")
        assert finish(door) == (0, b"") and b"\xff" not in wire.raw
        assert os.get_blocking(ours.fileno()) is blocking
        assert not ours.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        assert ours.recv(99) == b"for the host"
        ours.send(b"welcome back")
        assert theirs.recv(99) == b"welcome back"


def test_closing_only_the_callers_side_still_restores_the_cursor(host):
    ours, theirs, wire = host.connection()
    io = f"socket:{ours.fileno()}"
    door = host.launch("--io", io, "--game", "dice", pass_fds=[ours.fileno()])
    first_roll(wire)
    with within(1):
        theirs.shutdown(socket.SHUT_WR)
        assert finish(door) == (0, b"")
    wire.until(lambda: wire.raw.endswith(RESTORED))
    assert host.suspended() == ["0:r "]


def test_the_door_connects_back_and_a_reset_ends_it(host):
    listener = host.own(socket.create_server(("127.0.0.1", 0)))
    listener.settimeout(10)
    door = host.launch("--io", f"connect:{listener.getsockname()[1]}")
    with listener.accept()[0] as line:
        Wire(line.fileno()).expect("to begin").send("\r")
        line.recv(1)  # closing with the rest unread is a reset
    with within(1):
        assert finish(door) == (0, b"")
    assert "line=connect" in host.log


def test_a_handle_above_1023_works(host):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    host.callback(resource.setrlimit, resource.RLIMIT_NOFILE, (soft, hard))
    ours, theirs, _ = host.connection()
    handle = fcntl.fcntl(ours, fcntl.F_DUPFD, 1500)
    host.callback(os.close, handle)
    channel = open_host_io(f"socket:{handle}", read_caller(host.drop_file))
    with channel.claimed():
        theirs.send(b"key")
        channel.wait_for_input()
        channel.wait_for_room()
        assert channel.read() == b"key"


def test_auto_believes_in_a_socket_only_if_it_is_there(host):
    def chosen(handle, io="auto"):
        path = host.drop("DOOR32.SYS", door32(comm_type=2, socket_handle=handle))
        return choose(io, read_caller(path))

    real, file = host.connection()[0].fileno(), host.own(host.drop_file.open()).fileno()
    assert [chosen(real), chosen(real, "stdio")] == ["socket", "stdio"]
    assert {chosen(handle) for handle in (-1, file, 9999, 2**32 - 1)} == {"stdio"}


def test_a_socket_that_was_promised_and_is_not_there_is_refused(host):
    with pytest.raises(RampdoorError, match="names none"):
        open_host_io("socket", read_caller(host.drop_file))
    caller = read_caller(host.drop("BBSDEV.DRP", bbsdev(channel="socket", socket_handle=9999)))
    with pytest.raises(RampdoorError, match="handle 9999"):
        open_host_io("auto", caller)
