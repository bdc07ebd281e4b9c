"""What goes on around a soaked league: its clock, its hub's network, and harm to its processes."""

import os
import re
import signal
import socket
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingTCPServer

from tests.door.processes import Server

# Python runs this first in every process of the league, so the product needs no hook for it.
_SITECUSTOMIZE = """
import os, sys, time
_folder, _real_time = os.path.dirname(__file__), time.time
def _time():
    with open(f"{_folder}/offset") as file:
        return _real_time() + float(file.read())
time.time = _time
if "sync-league" in sys.orig_argv:
    open(f"{_folder}/syncs/{os.getpid()}", "w").close()
"""


class World:
    def __init__(self, folder, start):
        self._folder = folder
        (folder / "syncs").mkdir(parents=True)
        (folder / "sitecustomize.py").write_text(_SITECUSTOMIZE)
        self.environment = {"PYTHONPATH": str(folder)}
        self.syncs_seen = 0
        self._lock = threading.Lock()
        self.jump_to(start)

    now = property(lambda self: time.time() + self._offset)

    def jump_to(self, moment):
        self._offset = moment - time.time()
        (self._folder / "draft").write_text(str(self._offset))
        os.replace(self._folder / "draft", self._folder / "offset")

    def live_syncs(self):
        """The IDs of the background syncs that this league's doors have started."""
        live = []
        with self._lock:
            for note in (self._folder / "syncs").iterdir():
                command = b""
                with suppress(OSError):
                    command = Path(f"/proc/{note.name}/cmdline").read_bytes()
                # A stranger may have been given the ID of one that has ended.
                if bytes(self._folder.parent) in command:
                    live.append(int(note.name))
                else:
                    note.unlink()
                    self.syncs_seen += 1
        return live

    def wait_for_syncs(self, seconds=60):
        """Return how many had to be killed."""
        deadline = time.monotonic() + seconds
        time.sleep(0.3)  # One that has only just been started has not left its note yet.
        while (live := self.live_syncs()) and time.monotonic() < deadline:
            time.sleep(0.1)
        return sum(_signal(pid, signal.SIGKILL) for pid in live)


def _signal(pid, number):
    with suppress(ProcessLookupError):
        os.kill(pid, number)
        return True
    return False


class _Relay(StreamRequestHandler):
    timeout = 15

    def handle(self):
        with suppress(OSError):
            request = b""
            while (line := self.rfile.readline()).strip():
                request += line
            if length := re.search(rb"Content-Length: (\d+)", request):
                self.wfile.write(
                    self.server.relay(request + line + self.rfile.read(int(length[1])))
                )


class Mischief(ThreadingTCPServer):
    """It runs the hub, and is the proxy in front of it. While `is_on`, it does harm at random."""

    request_queue_size = 128

    def __init__(self, world, hub_folder, chance):
        super().__init__(("127.0.0.1", 0), _Relay)
        self._world, self._hub_folder, self._chance = world, hub_folder, chance
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        self.is_on, self.tally, self.doors = False, Counter(), set()
        self._start_hub()
        self._stopping = threading.Event()
        self._workers = [
            threading.Thread(target=self.serve_forever),
            threading.Thread(target=self._now_and_then, args=(self._harm_the_hub, 16)),
            threading.Thread(target=self._now_and_then, args=(self._harm_a_member, 1)),
        ]
        self._harming = {
            self._harm_the_hub: threading.Lock(),
            self._harm_a_member: threading.Lock(),
        }
        for thread in self._workers:
            thread.start()

    def calm(self):
        """Return once nothing is stalled and the hub is up."""
        self.is_on = False
        for lock in self._harming.values():
            with lock:
                pass

    def close(self):
        self._stopping.set()
        self.shutdown()
        for thread in self._workers:
            thread.join()
        self._hub.close()
        self.server_close()

    def _start_hub(self):
        self._hub = Server(self._hub_folder, "--web-port", 0, **self._world.environment)

    def _now_and_then(self, harm, longest_rest):
        while not self._stopping.wait(self._chance.uniform(0, longest_rest)):
            with self._harming[harm]:
                if self.is_on:
                    harm()

    def _harm_the_hub(self):
        if self._chance.random() < 0.6:
            self._hub.close()
            self.tally["hub kills"] += 1
            time.sleep(self._chance.uniform(0, 1))
            self._start_hub()
        else:
            # The longer stall outlasts a member's patience.
            self._stall(self._hub.process.pid, self._chance.choice((1, 3, 11)), "hub stalls")

    def _harm_a_member(self):
        victims = {"sync": self._world.live_syncs(), "door": [door.pid for door in set(self.doors)]}
        kind = "sync" if victims["sync"] and self._chance.random() < 0.6 else "door"
        if victims[kind]:
            pid = self._chance.choice(victims[kind])
            if self._chance.random() < 0.7:
                self.tally[f"{kind} kills"] += _signal(pid, signal.SIGKILL)
            else:
                self._stall(pid, self._chance.uniform(0.5, 3), f"{kind} stalls")

    def _stall(self, pid, seconds, what):
        self.tally[what] += _signal(pid, signal.SIGSTOP)
        self._stopping.wait(seconds)
        _signal(pid, signal.SIGCONT)

    def relay(self, request):
        luck = self._chance.random() if self.is_on else 1
        if luck < 0.06:
            self.tally["requests cut short"] += 1
            with socket.create_connection(("127.0.0.1", self._hub.ports[-1]), 15) as hub:
                hub.sendall(request[: self._chance.randrange(len(request))])
            return b""
        reply = self._ask_hub(request)
        if luck < 0.14:
            self.tally["answers cut short"] += 1
            return reply[: int(self._chance.random() * len(reply))]
        if luck < 0.3:
            self.tally["requests sent twice"] += 1
            return self._chance.choice((reply, self._ask_hub(request)))
        return reply

    def _ask_hub(self, request):
        with socket.create_connection(("127.0.0.1", self._hub.ports[-1]), 15) as hub:
            hub.sendall(request)
            return b"".join(iter(lambda: hub.recv(65536), b""))
