"""Timings of the real program, driven over loopback and ptys from this process."""

import os
import random
import re
import select
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from door import passwords
from door.home import Home
from door.names import BBS, TELNET, identify
from door.store import games, players
from tests.door.processes import Client, Server, Terminal, start, stop
from tests.dropfiles.files import door_sys
from tests.measure.players import play_dice
from tests.measure.system import cpu_seconds, percentile, status

INSTALLED = [Path(sys.executable).with_name("rampdoor")]
_CATCHER = re.compile(rb"\xdb\xdc\xdc\xdc|\xdc\xdc\xdc\xdb")  # no other sprite has these together
_ECHO_SERVER = """
import asyncio
class Echo(asyncio.Protocol):
    def connection_made(self, transport):
        transport.max_size = 1024
        self.data_received = transport.write
async def main():
    server = await asyncio.get_running_loop().create_server(Echo, "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()
asyncio.run(main())
"""


def _server_with_accounts(folder, count):
    """On a core of its own. The passwords are cheap ones, since signing in is not being timed."""
    home = Home(folder)
    home.make_folder()
    cheap = f"scrypt$2$1$1$00${passwords._scrypt('secret', bytes(1), 2, 1, 1)}"
    with home.store.transaction(write=True) as db:
        for number in range(count):
            players.sign_up(db, identify(TELNET, f"Caller {number}"), cheap)
    cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, cores[:1])
    server = Server(folder, "--encoding", "cp437", command=INSTALLED)
    os.sched_setaffinity(0, cores)
    return server


def _signed_in(server, number, keys, words):
    client = Client(server.port).send(f"\rCaller {number}\rsecret\r{keys}")
    return client.until(lambda: words in client.raw)


def _round_trip(client, key, answer):
    time.sleep(0.125)
    while client.read(0):
        pass
    began = time.perf_counter()
    client.socket.send(key)
    while not answer.search(client.socket.recv(4096)):
        pass
    return time.perf_counter() - began


def key_to_frame(report, folder):
    server = _server_with_accounts(folder, 1)
    echo, port = _echo_server(os.sched_getaffinity(server.process.pid))
    game, bare = _signed_in(server, 0, "r\r", b"Target"), Client(port)
    ours, theirs = [], []
    for turn in range(160):
        key = (b"\x1b[D", b"\x1b[C")[turn % 2]
        ours.append(_round_trip(game, key, _CATCHER))
        theirs.append(_round_trip(bare, key, re.compile(b".")))
    server.close()
    stop(echo)
    notes = f"{median(ours) * 1e6:.0f} µs against {median(theirs) * 1e6:.0f} for an asyncio echo"
    report.row("Key to frame, median", median(ours) / median(theirs), 3, "x", notes)


def _launch(folder, *arguments, words=b"Time left"):
    (folder / "DOOR.SYS").write_bytes(door_sys())
    began = time.perf_counter()
    door = Terminal([*INSTALLED, "door", folder / "DOOR.SYS", "--data", folder, *arguments])
    door.until(lambda: words in door.raw)
    return time.perf_counter() - began, door


def _launch_time(folder):
    seconds, door = _launch(folder)
    door.close()
    return seconds


def launch(report, folder):
    folder.mkdir()
    ours, theirs = [], []
    for _ in range(31):
        ours.append(_launch_time(folder))
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", "import asyncio, sqlite3"], check=True)
        theirs.append(time.perf_counter() - began)
    notes = f"{median(ours) * 1e3:.0f} ms against {median(theirs) * 1e3:.0f} for the bare imports"
    report.row("Launch to the first full screen", median(ours) / median(theirs), 2, "x", notes)


class _Player:
    """Wanders with the arrows, and presses Space at every eighth key."""

    def __init__(self, client):
        self.socket, self.column, self.keys, self.pressed_at = client.socket, 4, 0, None
        self.frames = 0

    def press(self, chance):
        self.keys += 1
        if self.keys % 8 == 0:
            self.socket.send(b" ")
            return
        step = 1 if self.column == 0 else -1 if self.column == 9 else chance.choice((-1, 1))
        self.column += step
        self.pressed_at = self.pressed_at or time.perf_counter()
        self.socket.send(b"\x1b[C" if step > 0 else b"\x1b[D")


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
            if _CATCHER.search(player.socket.recv(65536)) and player.pressed_at:
                waits.append(time.perf_counter() - player.pressed_at)
                player.pressed_at = None
    return waits + [time.perf_counter() - p.pressed_at for p in crowd if p.pressed_at]


def _echo_server(cores):
    echo = start([sys.executable, "-c", _ECHO_SERVER], stdout=subprocess.PIPE)
    os.sched_setaffinity(echo.pid, cores)
    return echo, int(echo.stdout.readline())


def _echo_load(callers, seconds=10):
    echo, port = _echo_server({min(os.sched_getaffinity(0))})
    clients = [Client(port) for _ in range(callers)]
    cpu = cpu_seconds(echo.pid)
    _play([_Player(client) for client in clients], seconds)
    load = (cpu_seconds(echo.pid) - cpu) / seconds
    stop(echo)
    return load


def crowd(report, folder):
    for callers in (250, 500, 1000):  # the smaller crowds show the frame rate with time to spare
        _crowd(report, folder / str(callers), callers)


def _crowd(report, folder, callers, seconds=60):
    server = _server_with_accounts(folder, callers)
    pid, cores = server.process.pid, os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores - os.sched_getaffinity(pid) or cores)
    empty = status(pid, "VmRSS")
    clients = [_signed_in(server, number, "r", b"how to play") for number in range(callers)]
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
    with Home(folder).store.transaction(write=False) as db:
        (saved,) = db.execute(
            "SELECT count(*) FROM games WHERE length(record) > ?", (seconds * 16,)
        ).fetchone()
    server.close()
    os.sched_setaffinity(0, cores)
    assert saved == callers, f"only {saved} games were being saved"
    onsets, recoveries = log.read_text().count("Overloaded"), settling.count("Load is normal")
    coarser = "; coarser animation" * (onsets > recoveries)
    notes = f"median {median(waits) * 1e3:.1f} ms; {load:.0%} of one core "
    notes += f"(an asyncio echo of the same keys: {_echo_load(callers):.0%}); "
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


def at_rest(report, folder):
    server = _server_with_accounts(folder, 100)
    clients = [
        _signed_in(server, n, *(("", b"Practice"), ("r\rp", b"Paused"))[n % 2]) for n in range(100)
    ]
    time.sleep(2)
    before = status(server.process.pid, "voluntary_ctxt_switches")
    time.sleep(20)
    wakes = status(server.process.pid, "voluntary_ctxt_switches") - before
    server.close()
    report.row(
        "Wake-ups in 20 s within a minute",
        wakes,
        0,
        "",
        f"{len(clients)} callers, at the menu or paused",
    )


def _fill(folder, count):
    """Ten games for each player, over the last year."""
    home, record, chance = Home(folder), play_dice("bench").record().to_text(), random.Random(1)
    home.make_folder()
    with home.store.transaction(write=True) as db:
        for number in range(count):
            finished = time.time() - chance.uniform(0, 365 * 86400)
            day = time.strftime("%Y-%m-%d", time.localtime(finished))
            game, daily = chance.choice(("dice", "rampcube")), number % 7 == 0
            entry = games.Entry(
                os.urandom(16).hex(), game, daily, day, record, chance.randrange(5000), 1, finished
            )
            games.write(db, identify(BBS, f"Player {chance.randrange(count // 10)}"), 1, entry)


def _finish_time(folder):
    _, door = _launch(folder, "--game", "dice")
    door.send("\r").expect("Round 1").send("q").expect("Quit this game")
    began = time.perf_counter()
    door.send("y").until(lambda: b"Game over" in door.raw)
    seconds = time.perf_counter() - began
    door.close()
    return seconds


def _bulletin_time(folder):
    began = time.perf_counter()
    subprocess.run([*INSTALLED, "bulletins", "--data", folder], check=True, capture_output=True)
    return time.perf_counter() - began


def big_store(report, folder):
    small, large = folder / "small", folder / "large"
    _fill(small, 10_000)
    _fill(large, 100_000)
    jobs = {
        "launch": _launch_time,
        "finishing a game": _finish_time,
        "rampdoor bulletins": _bulletin_time,
    }
    for name, job in jobs.items():
        few, many = map(median, zip(*[(job(small), job(large)) for _ in range(21)], strict=True))
        notes = f"{many * 1e3:.1f} ms against {few * 1e3:.1f}"
        report.row(f"100,000 games against 10,000: {name}", many / few, 1.5, "x", notes)
