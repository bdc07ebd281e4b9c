"""Timings of the real program, driven over loopback and ptys from this process."""

import os
import random
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from unittest.mock import patch

from door.board.names import BBS, TELNET, identify
from door.features.accounts import passwords
from door.features.accounts import queries as accounts
from door.store import games
from door.store.data_folder import DataFolder
from tests.door.packages import Packages
from tests.door.processes import Client, Server, Terminal, start, stop
from tests.dropfiles.files import door_sys
from tests.measure.players import play_dice
from tests.measure.system import status

INSTALLED = [Path(sys.executable).with_name("rampdoor")]
# A step repaints at least four of the catcher's cells. No other sprite has these together.
CATCHER = re.compile("▓▒▒▒|▒▒▒▓|████".encode("cp437"))
# At the real cost, the server would renew each cheap hash as its caller signed in.
_CHEAP_SERVER = """
from door.features.accounts import passwords
from door.cli.main import main
passwords._COST = (2, 1, 1)
raise SystemExit(main())
"""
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


def server_with_accounts(folder, count, *arguments):
    """On a core of its own. The passwords are cheap ones, since signing in is not being timed."""
    data = DataFolder(folder)
    data.make_folder()
    cheap = f"scrypt$2$1$1$00${passwords._scrypt('secret', bytes(1), 2, 1, 1)}"
    with data.store.transaction(write=True) as db:
        for number in range(count):
            accounts.sign_up(db, identify(TELNET, f"Caller {number}"), cheap)
    cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, cores[:1])
    command = [sys.executable, "-c", _CHEAP_SERVER]
    server = Server(folder, "--encoding", "cp437", *arguments, command=command)
    os.sched_setaffinity(0, cores)
    return server


def signed_in(server, number, keys, words):
    client = Client(server.port).send(f"\rCaller {number}\rsecret\r{keys}")
    return client.until(lambda: words in client.raw)


def script_server(script, cores):
    server = start([sys.executable, "-c", script], stdout=subprocess.PIPE)
    os.sched_setaffinity(server.pid, cores)
    return server, int(server.stdout.readline())


def _round_trip(client, key, answer):
    time.sleep(0.125)
    while client.read(0):
        pass
    began = time.perf_counter()
    client.socket.send(key)
    while not answer.search(received := client.socket.recv(4096)):
        assert received, "the call ended with no answer to the key"
    return time.perf_counter() - began


def key_to_frame(report, folder):
    server = server_with_accounts(folder, 1)
    echo, port = script_server(_ECHO_SERVER, os.sched_getaffinity(server.process.pid))
    game, bare = signed_in(server, 0, "r\r", b"Target"), Client(port)
    ours, theirs = [], []
    for turn in range(160):
        key = (b"\x1b[D", b"\x1b[C")[turn % 2]
        ours.append(_round_trip(game, key, CATCHER))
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


def launch(report, folder, what="Launch to the first full screen"):
    folder.mkdir(exist_ok=True)
    ours, theirs = [], []
    for _ in range(31):
        ours.append(_launch_time(folder))
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", "import asyncio, sqlite3"], check=True)
        theirs.append(time.perf_counter() - began)
    notes = f"{median(ours) * 1e3:.0f} ms against {median(theirs) * 1e3:.0f} for the bare imports"
    report.row(what, median(ours) / median(theirs), 1.7, "x", notes)


def launch_with_five_games(report, folder):
    """Five packages, besides the two games that are built in."""
    folder.mkdir()
    packages = Packages(folder / "packages")
    for name in ("one", "two", "three", "four", "five"):
        packages.install(name)
    with patch.dict(os.environ, PYTHONPATH=str(packages.folder)):
        setup = [*INSTALLED, "setup", "synchronet", "--data", folder]
        assert b"7 games" in subprocess.run(setup, capture_output=True, check=True).stdout
        launch(report, folder, "The same, with five more games installed")


def at_rest(report, folder):
    server = server_with_accounts(folder, 100)
    clients = [
        signed_in(server, n, *(("", b"Practice"), ("r\rp", b"Paused"))[n % 2]) for n in range(100)
    ]
    time.sleep(2)
    before = status(server.process.pid, "voluntary_ctxt_switches")
    time.sleep(20)
    wakes = status(server.process.pid, "voluntary_ctxt_switches") - before
    server.close()
    report.row(
        "Wake-ups a second, for a whole server at rest",
        wakes / 20,
        1,
        "",
        f"{len(clients)} callers, at the menu or paused",
    )


def _fill(folder, count):
    """Ten games for each player, over the last year."""
    data, record, chance = (
        DataFolder(folder),
        play_dice("bench").record().to_text(),
        random.Random(1),
    )
    data.make_folder()
    with data.store.transaction(write=True) as db:
        for number in range(count):
            finished = time.time() - chance.uniform(0, 365 * 86400)
            day = time.strftime("%Y-%m-%d", time.localtime(finished))
            game, daily = chance.choice(("dice", "rampcube")), number % 7 == 0
            snapshot = games.Snapshot(
                os.urandom(16).hex(), game, daily, day, record, chance.randrange(5000), 1, finished
            )
            games.write(db, identify(BBS, f"Player {chance.randrange(count // 10)}"), 1, snapshot)
    # Otherwise the first door would start the day's chores, which bench_large.py measures.
    subprocess.run([*INSTALLED, "nightly", "--data", folder], check=True, capture_output=True)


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
