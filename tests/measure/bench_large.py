"""Every sysop command on a store of a million games, while another node keeps writing to it."""

import os
import random
import sqlite3
import subprocess
import tempfile
import threading
import time
from contextlib import closing, contextmanager
from datetime import date, timedelta

from door.board.names import BBS, TELNET, identify
from door.features.accounts import queries as accounts
from door.features.tables import careers
from door.store import games, players
from door.store.data_folder import DataFolder
from games.catalogue import RAMPCUBE
from games.record import Recorder
from tests.door.processes import Server
from tests.measure.bench_live import INSTALLED
from tests.measure.players import PLAYERS, play_dice, play_rampcube

GAMES, PLAYER_COUNT, YEARS = 1_000_000, 100_000, 3
STREAMING = (
    *("players", "players --json", "scores --all", "scores --all --json", "scores --json"),
    *("scores --json --month {month}", "stats", "stats --json"),
)
COMMANDS = (
    *STREAMING,
    "scores",
    "scores --month {month}",
    "season Spring",
    "season Summer -y",
    "season --end -y",
    "bulletins",
    "check",
    "backup {copy}",
    "replay 1 --cast {copy}.cast",
    "ban Addict -y",
    "unban Addict",
    "rename Addict Regular",
    "reset-password Account -y",
    "delete-score {best} -y",
    "merge Regular Account -y",
    "delete-player Account -y",
    "verify",
)


def _player(number):
    return identify(BBS, f"Player {number}" if number else "Addict", number=str(number + 1))


def _fill(path):
    """The games are real ones, from a pool. One player has a fiftieth of them.

    One in a thousand is a whole level of Rampcube. The rest are short, so `verify` takes minutes.
    """
    chance, now, gave_up = random.Random(1), time.time(), Recorder(RAMPCUBE, "large", {})
    gave_up.play("q")
    short = [play_dice(f"large {n}", best=n % 2) for n in range(500)] + [gave_up] * 250
    long = [play_rampcube(PLAYERS["casual"], f"large {n}", levels=1) for n in range(10)]
    texts = {recorder: recorder.record().to_text() for recorder in short + long}
    folder = DataFolder(path)
    folder.make_folder()
    with closing(folder.store) as store, store.transaction(write=True) as db:
        db.execute("PRAGMA cache_size = -1000000")
        for number in range(GAMES):
            recorder = chance.choice(long if number % 1000 == 999 else short)
            finished = now - (GAMES - number) / GAMES * YEARS * 365 * 86400
            is_addicts = number >= PLAYER_COUNT and number % 50 == 0
            who = (
                number
                if number < PLAYER_COUNT
                else 0
                if is_addicts
                else chance.randrange(PLAYER_COUNT)
            )
            day, game = date.fromtimestamp(finished).isoformat(), recorder.game
            is_daily = number % 7 == 0 and not is_addicts
            token, name = chance.randbytes(16).hex(), recorder.spec.name
            snapshot = games.Snapshot(
                token, name, is_daily, day, texts[recorder], game.score, game.reach, finished
            )
            games.write(db, _player(who), 1, snapshot)
        accounts.sign_up(db, identify(TELNET, "Account"), "no hash")
        query = "SELECT game_id FROM bests WHERE player = 1 AND period = 'all' AND game = 'dice'"
        return db.execute(query).fetchone()[0]


@contextmanager
def _another_node(path):
    """It saves a game every 50 ms, and gives a list of how long each save took."""
    waits, stop = [], threading.Event()

    def play():
        game = games.Snapshot(os.urandom(16).hex(), "dice", False, date.today().isoformat(), record)
        with closing(DataFolder(path).store) as store:
            store.check()
            while not stop.wait(0.05) or not waits:
                began = time.perf_counter()
                with store.transaction(write=True) as db:
                    games.write(db, _player(1), 1, game)
                waits.append(time.perf_counter() - began)

    record = play_dice("large").record()._replace(moves="").to_text()
    thread = threading.Thread(target=play)
    thread.start()
    try:
        yield waits
    finally:
        stop.set()
        thread.join()


def _run(path, words):
    """Return the command's peak memory in MB. A child's peak would include this process's own."""
    peak = 0
    with subprocess.Popen([*INSTALLED, *words, "--data", path], stdout=subprocess.DEVNULL) as child:
        while child.poll() is None:
            with open(f"/proc/{child.pid}/status") as status:
                peak = max([peak, *(int(line.split()[1]) for line in status if "VmHWM" in line)])
            time.sleep(0.01)
    assert child.returncode == 0, words
    return peak * 1024 / 1e6


def _serve(report, path):
    with _another_node(path) as waits:
        began = time.perf_counter()
        with closing(Server(path, command=INSTALLED)):
            listening = time.perf_counter() - began
            while "found it sound" not in (path / "rampdoor.log").read_text():
                assert time.perf_counter() - began < 600
                time.sleep(0.2)
    notes = f"its check took {time.perf_counter() - began:.0f} s more"
    report.row("A million games: serve listens after", listening * 1e3, 1000, " ms")
    report.row("and another node's longest write", max(waits) * 1e3, 250, " ms", notes)


def _arrivals(report, path):
    """These are the store's jobs for a caller whose last call was before all the other games."""
    times = []
    with closing(DataFolder(path).store) as store:
        for number in range(100):
            began = time.perf_counter()
            with store.transaction(write=True) as db:
                player = players.arrive(db, _player(number), 2, time.time())
                games.claim_unfinished(db, player.ref, 2, time.time())
            with store.transaction(write=False) as db:
                careers.overtakers(db, player.ref, 0)
            times.append(time.perf_counter() - began)
    notes = f"the slowest of {len(times)}"
    report.row(f"Arrival after {YEARS} years away", max(times) * 1e3, 50, " ms", notes)


def million_games(report, folder):
    best = _fill(folder)
    os.sync()  # Otherwise the first commits would wait for the whole store to reach the disk.
    _arrivals(report, folder)
    _serve(report, folder)
    month = (date.today() - timedelta(days=31)).isoformat()[:7]
    with tempfile.TemporaryDirectory() as scratch:
        for command in COMMANDS:
            began = time.perf_counter()
            with _another_node(folder) as waits:
                words = command.format(copy=f"{scratch}/copy", best=best, month=month).split()
                peak = _run(folder, words)
            name, notes = (
                command.partition(" {")[0],
                f"it ran for {time.perf_counter() - began:.1f} s",
            )
            report.row(f"Longest write during `{name}`", max(waits) * 1e3, 250, " ms", notes)
            if command in STREAMING:
                report.row("and its memory", peak, 100, " MB")
        with closing(sqlite3.connect(f"{scratch}/copy")) as copy:
            assert copy.execute("SELECT count(*) FROM games").fetchone()[0] > GAMES
