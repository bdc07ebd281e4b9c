"""Whole calls by means that Windows has too, so that this file can be run there."""

import re
import socket
import subprocess
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue

import pytest

from tests.door.lines.host import RESTORED, finish, first_roll
from tests.door.processes import ROOT, Server, Wire

POSIX_ONLY = re.compile(
    r"^(import|from) .*\b(termios|tty|pty|fcntl|resource|pwd|grp|syslog)\b", re.M
)


class ThreadedWire(Wire):
    """Windows has no poll, and its sockets are not descriptors."""

    def __init__(self, receive, send):
        super().__init__(None)
        self._send, self._arrived = send, SimpleQueue()
        threading.Thread(target=self._listen, args=[receive], daemon=True).start()

    def _listen(self, receive):
        with suppress(OSError, ValueError):
            while data := receive(65536):
                self._arrived.put(data)
        self._arrived.put(b"")

    def send(self, keys):
        self._send(keys.encode())
        return self

    def read(self, seconds):
        try:
            return self.take(self._arrived.get(timeout=max(0, seconds)))
        except Empty:
            return b""


def launch(host, line):
    if line == "pipes":
        door = host.launch(stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        return door, ThreadedWire(door.stdout.read, door.stdin.write), door.stdin.close
    listener = host.own(socket.create_server(("127.0.0.1", 0)))
    listener.settimeout(10)
    door = host.launch("--io", f"connect:{listener.getsockname()[1]}")
    ours = host.own(listener.accept()[0])
    return door, ThreadedWire(ours.recv, ours.sendall), lambda: ours.shutdown(socket.SHUT_WR)


@pytest.mark.parametrize("line", ["pipes", "connect"])
def test_a_door_plays_a_game_and_ends_while_it_is_waiting_for_a_key(host, line):
    door, wire, _ = launch(host, line)
    score = wire.to_menu().send("\x1ad\r").play_dice()
    wire.send("\rq").to_the_end()
    assert finish(door) == (0, b"") and f" {score} " in host.bulletin
    assert wire.raw.endswith(RESTORED) and b"\r\r\n" not in wire.raw


@pytest.mark.parametrize("line", ["pipes", "connect"])
def test_a_hang_up_suspends_the_game(host, line):
    door, wire, hang_up = launch(host, line)
    first_roll(wire.to_menu().send("d"))
    hang_up()
    assert finish(door) == (0, b"") and host.suspended() == ["0:r "]


def test_the_server_signs_a_caller_up_for_both_games(host):
    line = host.own(socket.create_connection(("127.0.0.1", host.own(Server(host.data)).port)))
    wire = ThreadedWire(line.recv, line.sendall).expect("to begin")
    score = wire.send("\rAlice\rsecret\rsecret\rd\r").play_dice()
    wire.send("\rr\r\r").expect("Target 550").send("\x1b[Dqy").expect("Game over")
    assert f" {score} " in host.bulletin


def test_input_may_be_copied_into_the_buffer_as_it_is_on_windows(serve):
    server = serve()
    with socket.create_connection(("127.0.0.1", server.server.ports[0])) as line:
        wire = ThreadedWire(line.recv, line.sendall).expect("to begin")
        (end,) = server.server.runtime.call_enders
        protocol = end.__self__._line
        protocol.get_buffer(1)[:1] = b"\r"
        server.loop.call_soon_threadsafe(protocol.buffer_updated, 1)
        wire.expect("Handle")
    assert "crashed" not in server.log


def test_nothing_posix_only_is_imported_when_a_module_loads():
    importers = set()
    for package in ("ansi_art", "door", "dropfiles", "games"):
        for path in (ROOT / package).rglob("*.py"):
            if POSIX_ONLY.search(path.read_text("utf-8")):
                importers.add(path.name)
    assert not importers
