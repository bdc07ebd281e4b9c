"""The real rampdoor command, over real sockets, pipes and ptys."""

import os
import re
import select
import socket
import struct
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from tests.door.calls import Emulator

RAMPDOOR = [sys.executable, "-m", "door"]
ALL_PORTS = ("--ssh-port", 0, "--web-port", 0)
ROOT = Path(__file__).parents[2]
_TELNET_COMMAND = re.compile(rb"\xff\xfa.*?\xff\xf0|\xff[\xfb-\xfe].", re.DOTALL)


class Wire:
    """The caller's end of a line, by its descriptors."""

    def __init__(self, reading, writing=None, emulator=None):
        self.reading, self.writing = reading, reading if writing is None else writing
        self.emulator = emulator or Emulator()
        self.raw = bytearray()
        self.at_end = False

    text = property(lambda self: self.emulator.text)

    def send(self, keys):
        os.write(self.writing, keys.encode() if isinstance(keys, str) else keys)
        return self

    def read(self, seconds):
        """Take what has arrived, waiting this long for some."""
        poll = select.poll()
        poll.register(self.reading, select.POLLIN)
        if self.at_end or not poll.poll(max(0, seconds) * 1000):
            return b""
        data = b""
        with suppress(OSError):  # EIO from a pty, or a reset
            data = os.read(self.reading, 65536)
        return self.take(data)

    def take(self, data):
        self.at_end = not data
        self.raw += data
        self.emulator.received += _TELNET_COMMAND.sub(b"", data)
        return data

    def until(self, condition, seconds=10):
        deadline = time.monotonic() + seconds
        while not condition():
            assert not self.at_end and time.monotonic() < deadline, self.text
            self.read(deadline - time.monotonic())
        while self.read(0):
            pass
        return self

    def expect(self, words, seconds=10):
        return self.until(lambda: words in self.text, seconds)

    def to_the_end(self):
        return self.until(lambda: self.at_end)

    def to_menu(self):
        return self.expect("to begin").send("\r").expect("Your record")

    def as_guest(self):
        return self.expect("to begin").send("\r\r").expect("Your record")

    def play_dice(self):
        board = set(range(1, 10))
        self.expect("Round 1 of 5").expect("Press Space")
        while "Game over" not in self.text:
            before = self._dice_message()
            self.send(self.emulator.dice_move(board))
            self.until(lambda before=before: self._dice_message() not in (before, None))
        return self.expect("go on").emulator.number_after("Score")

    def _dice_message(self):
        """None in the middle of a frame, or of picking a set."""
        text = self.text
        found = re.search(r"Game over|Press Space to roll|points\. Press Enter", text)
        roll = self.emulator.number_after("Roll")
        if roll and re.search(rf"(add up to|No set makes) {roll}\.", text):
            return roll
        return found[0] if found and not roll else None


class Client(Wire):
    def __init__(self, port, source="127.0.0.1", emulator=None, receive_buffer=None):
        self.socket = socket.socket()
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
            # Loopback's huge segments would not fit, and each would wait for a timer.
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 256)
        if source != "127.0.0.1":
            self.socket.bind((source, 0))
        self.socket.connect(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().__init__(self.socket.fileno(), emulator=emulator)

    def sign_up(self, handle, password="secret"):
        self.expect("to begin").send(f"\r{handle}\r{password}\r{password}\r")
        return self.expect("Your record")

    def reset(self):
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.close()

    def close(self):
        self.socket.close()


class Pipes(Wire):
    """A program on a pair of pipes."""

    def __init__(self, command, emulator=None, **options):
        self.process = start(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)
        super().__init__(self.process.stdout.fileno(), self.process.stdin.fileno(), emulator)

    def close(self):
        stop(self.process)


class Terminal(Wire):
    """A program on a pty that starts cooked, as hosts hand it over."""

    def __init__(self, command, emulator=None, size=(24, 80), controlling=False, **environment):
        """A `controlling` terminal also signals the program, on hang-up, resize and Ctrl-C."""
        import fcntl
        import pty
        import termios

        master, self.slave = pty.openpty()
        termios.tcsetwinsize(master, size)
        self.cooked = termios.tcgetattr(self.slave)
        if controlling:
            environment["preexec_fn"] = lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        self.process = start(
            command, stdin=self.slave, stdout=self.slave, start_new_session=True, **environment
        )
        super().__init__(master, emulator=emulator)

    def wait(self, seconds=10):
        """Its exit status, once all its output is in."""
        deadline = time.monotonic() + seconds
        while self.read(0.005) or self.process.poll() is None:
            assert time.monotonic() < deadline, self.text
        while self.read(0):
            pass
        return self.process.returncode

    def hang_up(self):
        os.close(self.reading)
        self.reading = None

    def close(self):
        stop(self.process)
        for descriptor in (self.slave, self.reading):
            if descriptor is not None:
                os.close(descriptor)
        self.slave = self.reading = None


def start(command, **options):
    """Upper-case options are environment variables."""
    environment = {key: options.pop(key) for key in list(options) if key.isupper()}
    options = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen(
        list(map(str, command)), cwd=ROOT, env=os.environ | environment, **options
    )


def stop(process):
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
        with suppress(OSError):
            pipe.close()


class Server:
    def __init__(self, data, *arguments, command=RAMPDOOR, **options):
        self.process = start(
            [*command, "serve", "--port", 0, "--data", data, *arguments],
            stdout=subprocess.PIPE,
            **options,
        )
        self.ports = []
        while (line := self.process.stdout.readline()).startswith(b"Listening"):
            self.ports.append(int(line.rpartition(b":")[2]))
        assert self.ports, self.process.stderr.read()
        self.port = self.ports[0]

    def close(self):
        stop(self.process)
