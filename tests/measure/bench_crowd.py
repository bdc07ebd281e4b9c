"""A crowd of simulated callers playing Rampcube on one server."""

import os
import random
import select
import time
from statistics import median

from door.store.data_folder import DataFolder
from tests.door.processes import Client, stop
from tests.measure.bench_live import CATCHER, script_server, server_with_accounts, signed_in
from tests.measure.system import cpu_seconds, percentile, status

_TICKER = """
import asyncio, telnetlib3
writers = []
async def shell(reader, writer):
    writers.append(writer)
async def main():
    server = await telnetlib3.create_server(
        "127.0.0.1", 0, shell=shell, encoding=False, force_binary=True, connect_maxwait=0.01
    )
    print(server.sockets[0].getsockname()[1], flush=True)
    clock = asyncio.get_running_loop().time
    while True:
        await asyncio.sleep(0.1 - clock() % 0.1)
        for writer in writers:
            writer.write(b"x" * 40)
asyncio.run(main())
"""


class Wanderer:
    """Wanders with the arrows, and presses Space at every eighth key."""

    def __init__(self):
        self.column, self.keys = 4, 0

    def next_key(self, chance):
        self.keys += 1
        if self.keys % 8 == 0:
            return b" "
        step = 1 if self.column == 0 else -1 if self.column == 9 else chance.choice((-1, 1))
        self.column += step
        return b"\x1b[C" if step > 0 else b"\x1b[D"


class _Player(Wanderer):
    def __init__(self, client):
        super().__init__()
        self.socket, self.pressed_at, self.frames = client.socket, None, 0

    def press(self, chance):
        if (key := self.next_key(chance)) != b" ":
            self.pressed_at = self.pressed_at or time.perf_counter()
        self.socket.send(key)


def _play(crowd, seconds):
    """Each presses a key every 250 ms. Returns every wait from an arrow to the catcher's move."""
    poller, by_descriptor, chance = select.epoll(), {}, random.Random(1)
    for player in crowd:
        poller.register(player.socket, select.EPOLLIN)
        by_descriptor[player.socket.fileno()] = player
    waits, presses, began = [], 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        while presses < elapsed * 4 * len(crowd):
            crowd[presses % len(crowd)].press(chance)
            presses += 1
        for descriptor, _ in poller.poll(0.001):
            player = by_descriptor[descriptor]
            player.frames += 1
            if CATCHER.search(player.socket.recv(65536)) and player.pressed_at:
                waits.append(time.perf_counter() - player.pressed_at)
                player.pressed_at = None
    return waits + [time.perf_counter() - p.pressed_at for p in crowd if p.pressed_at]


def _bare_writes(callers, seconds=10):
    """The share of a core that telnetlib3 takes to send each caller 40 bytes ten times a second."""
    ticker, port = script_server(_TICKER, {min(os.sched_getaffinity(0))})
    clients, poller = [Client(port) for _ in range(callers)], select.epoll()
    for client in clients:
        client.until(lambda client=client: b"xxxx" in client.raw)
        poller.register(client.socket, select.EPOLLIN)
    cpu, began = cpu_seconds(ticker.pid), time.perf_counter()
    while time.perf_counter() - began < seconds:
        for descriptor, _ in poller.poll(0.1):
            os.read(descriptor, 65536)
    load = (cpu_seconds(ticker.pid) - cpu) / seconds
    stop(ticker)
    for client in clients:
        client.close()
    return load


def crowd(report, folder):
    for callers in (250, 500, 1000):  # the smaller crowds show the frame rate with time to spare
        _crowd(report, folder / str(callers), callers)


def _crowd(report, folder, callers, seconds=60):
    server = server_with_accounts(folder, callers)
    pid, cores = server.process.pid, os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores - os.sched_getaffinity(pid) or cores)
    empty = status(pid, "VmRSS")
    clients = [signed_in(server, number, "r", b"how to play") for number in range(callers)]
    playing = [_Player(client) for client in clients]
    for first in range(0, callers, 50):  # they come in over ten seconds, and play meanwhile
        for client in clients[first : first + 50]:
            client.send("\r")
        _play(playing[: first + 50], 0.5)
    _play(playing, 10)
    log = folder / "rampdoor.log"
    settling = log.read_text()
    cpu, frames = cpu_seconds(pid), sum(player.frames for player in playing)
    waits = _play(playing, seconds)
    frame_rate = (sum(player.frames for player in playing) - frames) / callers / seconds
    load, full = (cpu_seconds(pid) - cpu) / seconds, status(pid, "VmRSS")
    with DataFolder(folder).store.transaction(write=False) as db:
        (saved,) = db.execute(
            """SELECT count(*) FROM games WHERE length(record)
               + (SELECT total(length(text)) FROM moves WHERE game = games.id) > ?""",
            (seconds * 16,),
        ).fetchone()
    server.close()
    os.sched_setaffinity(0, cores)
    assert saved == callers, f"only {saved} games were being saved"
    onsets, recoveries = log.read_text().count("Overloaded"), settling.count("Load is normal")
    coarser = "; coarser animation" * (onsets > recoveries)
    notes = f"median {median(waits) * 1e3:.1f} ms; {load:.0%} of one core "
    notes += f"(bare telnetlib3 writes: {_bare_writes(callers):.0%}); "
    notes += f"{frame_rate:.1f} frames a second each{coarser}"
    report.row(
        f"{callers:,} callers: key to frame, 99th percentile",
        percentile(waits, 0.99) * 1e3,
        50,
        " ms",
        notes,
    )
    report.row(
        "Memory for each of them",
        (full - empty) / callers,
        250,
        " KiB",
        f"{full / 1024:.0f} MiB in all",
    )
    for client in clients:
        client.close()
