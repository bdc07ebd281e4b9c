"""Every sysop command on 100,000 games and on a million, while other nodes go on."""

import io
import os
import random
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import date, timedelta
from pathlib import Path

from door.board.names import BBS, TELNET, identify
from door.features.accounts import queries as accounts
from door.features.tables import careers
from door.store import games, players
from door.store.data_folder import DataFolder
from games.catalogue import RAMPCUBE
from games.record import Recorder
from tests.door.processes import ROOT, Pipes, Server
from tests.dropfiles.files import door_sys
from tests.measure.bench_live import INSTALLED
from tests.measure.players import PLAYERS, play_dice, play_rampcube
from tests.measure.soak_node import query

YEARS = 3
RELEASE = "b05d862"  # Release 2.0.0, whose backup is the baseline.
CALLER = "Simulated Caller"
COMMANDS = (
    *("players", "players --json", "scores --all", "scores --all --json", "scores --json"),
    *("scores --json --month {month}", "stats", "stats --json"),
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
    "restore {copy} -y",
)


def _player(number):
    return identify(BBS, f"Player {number}" if number else "Addict", number=str(number + 1))


def _fill(path, count):
    """The games are real ones, from a pool. One player has a fiftieth of them.

    One in a thousand is a whole level of Rampcube. The rest are short, so `verify` takes minutes.
    """
    chance, now, gave_up = random.Random(1), time.time(), Recorder(RAMPCUBE, "large", {})
    gave_up.play("q")
    short = [play_dice(f"large {n}", best=n % 2) for n in range(500)] + [gave_up] * 250
    long = [play_rampcube(PLAYERS["casual"], f"large {n}", levels=1) for n in range(10)]
    texts = {recorder: recorder.record().to_text() for recorder in short + long}
    folder, player_count = DataFolder(path), count // 10
    folder.make_folder()
    with closing(folder.store) as store, store.transaction(write=True) as db:
        db.execute("PRAGMA cache_size = -1000000")
        for number in range(count):
            recorder = chance.choice(long if number % 1000 == 999 else short)
            finished = now - (count - number) / count * YEARS * 365 * 86400
            is_addicts = number >= player_count and number % 50 == 0
            who = (
                number
                if number < player_count
                else 0
                if is_addicts
                else chance.randrange(player_count)
            )
            day, game = date.fromtimestamp(finished).isoformat(), recorder.game
            is_daily = number % 7 == 0 and not is_addicts
            token, name = chance.randbytes(16).hex(), recorder.spec.name
            snapshot = games.Snapshot(
                token, name, is_daily, day, texts[recorder], game.score, game.reach, finished
            )
            games.write(db, _player(who), 1, snapshot)
        accounts.sign_up(db, identify(TELNET, "Account"), "no hash")
    os.sync()  # Otherwise the first commits would wait for the whole store to reach the disk.


def _commands(path):
    """Each command's name and words."""
    month = (date.today() - timedelta(days=31)).isoformat()[:7]
    ((best,),) = query(
        path, "SELECT game_id FROM bests WHERE player = 1 AND period = 'all' AND game = 'dice'"
    )
    with tempfile.TemporaryDirectory() as folder:
        for command in COMMANDS:
            words = command.format(copy=f"{folder}/copy", best=best, month=month).split()
            yield command.partition(" {")[0], words


@contextmanager
def _meanwhile(play, stop):
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        try:
            yield
        finally:
            stop.set()
    playing.result()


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
    with _meanwhile(play, stop):
        yield waits


def _play_a_game(door):
    door.expect("to begin").send("\r")
    door.until(lambda: "Your record" in door.text or "Resume it?" in door.text)
    if "Resume it?" in door.text:  # A restored backup has the game that was then in play.
        door.send("\r").expect("Round ").send("qy")
        return door.expect("go on").emulator.number_after("Score")
    return door.send("d\r").play_dice()


@contextmanager
def _caller(path):
    """Plays Dice Rollers through real doors. Gives the scores shown, and the calls that failed."""
    shown, faults, stop = [], [], threading.Event()
    (drop_file := path / "caller.sys").write_bytes(door_sys(handle=CALLER, user_number=0))

    def play():
        while not (stop.is_set() and (shown or faults)):
            with closing(Pipes([*INSTALLED, "door", drop_file, "--data", path])) as door:
                try:
                    shown.append(_play_a_game(door))
                except AssertionError as fault:
                    faults.append(fault)
                door.process.stdin.close()
                door.process.wait(30)

    with _meanwhile(play, stop):
        yield shown, faults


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


def _seconds(command, **options):
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, **options)
    return time.perf_counter() - began


def _released_backup_seconds(path, folder):
    """How long the release takes over the same games, or None if git does not have it."""
    try:
        archive = subprocess.check_output(
            ["git", "archive", RELEASE], cwd=ROOT, stderr=subprocess.DEVNULL
        )
    except (OSError, subprocess.CalledProcessError):
        return None
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder)
    released, data = [sys.executable, "-m", "door"], ["--data", folder / "data"]
    _seconds([*released, "bulletins", *data], cwd=folder)  # It makes a store in its own format.
    with closing(sqlite3.connect(folder / "data/rampdoor.db")) as db, db:
        db.execute("ATTACH ? AS ours", (str(path / "rampdoor.db"),))
        for table in ("players", "identities", "games", "bests", "attempts", "daily_counts"):
            columns = ", ".join(row[1] for row in db.execute(f"PRAGMA main.table_info({table})"))
            db.execute(f"INSERT INTO main.{table} SELECT {columns} FROM ours.{table}")
    os.sync()
    return _seconds([*released, "backup", folder / "released.db", *data], cwd=folder)


def _backup(report, path):
    with tempfile.TemporaryDirectory() as name:
        before = _released_backup_seconds(path, Path(name))
        seconds = _seconds([*INSTALLED, "backup", Path(name, "copy.db"), "--data", path])
    measure = "100,000 games: `backup` takes"
    if before is None:
        print(f"| {measure} | {seconds:.1f} s | not judged | git could not give {RELEASE} |")
    else:
        report.row(measure, seconds, round(before / 3, 2), " s", f"{RELEASE} takes {before:.1f} s")


def _arrivals(report, path):
    """The store's jobs for a caller whose last call was before all the other games."""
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


def hundred_thousand_games(report, folder):
    _fill(folder, 100_000)
    _backup(report, folder)
    # It comes first, since the first server or call would start it beside whatever is measured.
    with _another_node(folder) as waits:
        notes = f"it ran for {_seconds([*INSTALLED, 'nightly', '--data', folder]):.1f} s"
    report.row("Longest write during `nightly`", max(waits) * 1e3, 1000, " ms", notes)
    with _another_node(folder) as waits:
        began = time.perf_counter()
        Server(folder, command=INSTALLED).close()
    notes = f"it listened after {time.perf_counter() - began:.1f} s"
    report.row("Longest write during `serve`", max(waits) * 1e3, 1000, " ms", notes)
    for name, words in _commands(folder):
        began = time.perf_counter()
        with _another_node(folder) as waits:
            _run(folder, words)
        notes = f"it ran for {time.perf_counter() - began:.1f} s"
        report.row(f"Longest write during `{name}`", max(waits) * 1e3, 1000, " ms", notes)


def _stored_scores(path):
    _run(path, ["bulletins"])  # Any command collects the spool.
    return Counter(
        score
        for (score,) in query(
            path,
            "SELECT score FROM games WHERE finished AND player IN "
            "(SELECT id FROM players WHERE name = ?)",
            CALLER,
        )
    )


def million_games(report, folder):
    _fill(folder, 1_000_000)
    _arrivals(report, folder)
    report.row("A million games: memory of `nightly`", _run(folder, ["nightly"]), 100, " MB")
    played = lost = failed = 0
    for name, words in _commands(folder):
        before = _stored_scores(folder)
        with _caller(folder) as (shown, faults):
            began = time.perf_counter()
            peak = _run(folder, words)
            notes = f"it ran for {time.perf_counter() - began:.1f} s"
        report.row(f"A million games: memory of `{name}`", peak, 100, " MB", notes)
        if name != "restore":  # It is meant to undo what has been played since the backup.
            lost += (Counter(shown) + before - _stored_scores(folder)).total()
        played, failed = played + len(shown), failed + len(faults)
        for fault in faults:
            print(f"During `{name}`, the caller did not expect:\n{fault}")
    report.row("Calls that could not play on", failed, 0, notes=f"{played} games were played")
    report.row("Scores lost", lost, 0)
