"""A league's hub: how fast it checks dailies beside its callers, and what one sync costs it."""

import os
import random
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import count, product
from multiprocessing import get_context
from statistics import mean, median

from door.features.league import limits
from door.features.league.client import call_hub
from door.features.league.envelope import Invitation
from door.features.league.hub import boards
from door.features.league.hub.boards import open_day
from door.features.league.hub.report import refresh_report
from door.features.league.packets import Entry, Request
from door.store import calendar, dailies
from door.store.data_folder import DataFolder
from games.catalogue import GAMES
from games.protocol import DAILY_START
from tests.door.processes import Server
from tests.measure.bench_crowd import _play, _Player
from tests.measure.bench_live import server_with_accounts, signed_in
from tests.measure.players import Skill, play_rampcube
from tests.measure.soak_league_world import World
from tests.measure.system import cpu_seconds, percentile

_CALLERS, _BOARDS, _GAMES = 100, 6, 1500
_PLAYERS_A_BOARD, _SYNCS = 10, 30
_LATE_IN_A_MONTH = datetime(2027, 3, 30, 20, tzinfo=UTC)


def league_hub(report, folder):
    server = server_with_accounts(folder, _CALLERS, "--web-port", 0)
    cores = os.sched_getaffinity(0)
    try:
        store = DataFolder(folder).store
        links, day, seed = _start_league(store, f"http://127.0.0.1:{server.ports[-1]}/")
        games = _distinct_dailies(seed)
        os.sched_setaffinity(0, cores - os.sched_getaffinity(server.process.pid) or cores)
        seconds, waits, load = _measure(server, links, day, [record for record, _ in games])
        with store.transaction(write=False) as db:
            counted = [score for (score,) in db.execute("SELECT score FROM league_games")]
    finally:
        server.close()
        os.sched_setaffinity(0, cores)
    assert sorted(counted) == sorted(score for _, score in games), "the hub's scores are wrong"
    notes = f"{len(games):,} from {_BOARDS} boards, of "
    notes += f"{mean(record.count(' ') for record, _ in games):.0f} moves on average; "
    notes += f"{load:.0%} of one core"
    rate = len(games) / seconds
    report.row("A hub checks Rampcube dailies", rate, 50, " a second", notes, at_least=True)
    report.row(
        f"Its {_CALLERS} callers meanwhile: key to frame, 99th percentile",
        percentile(waits, 0.99) * 1e3,
        50,
        " ms",
        f"median {median(waits) * 1e3:.1f} ms",
    )


def _start_league(store, url):
    tags = [f"B{number}" for number in range(_BOARDS)]
    with store.transaction(write=True) as db:
        boards.become_hub(db, "HUB")
        links = [Invitation(url, tag, boards.invite(db, tag, new_secret=False)) for tag in tags]
        open_day(db, day := calendar.day_at(db, time.time()))
        return links, day, dailies.deal_for(db, "rampcube", day).seed


def _distinct_dailies(seed):
    """Each is a record and its score. The players run from better than expert to novice."""
    # No two have the same reaction time and speed, so no two make the same record.
    skills = [
        Skill(150 + step, keys, slips)
        for step, (keys, slips) in product(range(_GAMES // 3), ((15, 2), (7, 10), (5, 20)))
    ]
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        games = list(pool.map(_daily, skills, [seed] * _GAMES, chunksize=50))
    assert len(set(games)) == _GAMES
    return games


def _daily(skill, seed):
    recorder = play_rampcube(skill, seed, DAILY_START)
    return recorder.record().to_text(), recorder.game.score


def _measure(server, links, day, records):
    """Return how long the hub took, the callers' waits in that time, and the hub's load."""
    clients = [signed_in(server, number, "r", b"how to play") for number in range(_CALLERS)]
    playing = [_Player(client.send("\r")) for client in clients]
    # The boards have a process of their own, so that they do not hold up the callers' timing.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(_send_from_every_board, links, day, []).result()
        _play(playing, 5)
        cpu, began = cpu_seconds(server.process.pid), time.perf_counter()
        sending, waits = pool.submit(_send_from_every_board, links, day, records), []
        while not sending.done():
            waits += _play(playing, 0.5)
        load = (cpu_seconds(server.process.pid) - cpu) / (time.perf_counter() - began)
    for client in clients:
        client.close()
    return sending.result(), waits, load


def _send_from_every_board(links, day, records):
    entries = [
        Entry(number, f"{number:016x}", f"Simulated {number}", day, "rampcube", record, False)
        for number, record in enumerate(records)
    ]
    began = time.perf_counter()
    with ThreadPoolExecutor(len(links)) as pool:
        list(pool.map(_send, links, [entries[n :: len(links)] for n in range(len(links))]))
    return time.perf_counter() - began


def _send(link, waiting):
    """As a member does, this sends again whatever has had no verdict."""
    serials, mark = count(time.time_ns() // 1_000_000), 0
    while waiting:
        request = Request(waiting[: limits.GAMES_PER_REQUEST], 0, [], mark=mark, answered_mark=mark)
        verdicts, mark, *_ = call_hub(link, next(serials), request).receipt
        assert verdicts and not any(verdict.refusal for verdict in verdicts), verdicts
        judged = {verdict.id for verdict in verdicts}
        waiting = [entry for entry in waiting if entry.id not in judged]


def large_league(report, folder):
    """The whole server is timed, so the figure has its HTTP, the replay and its own bulletins."""
    world = World(folder.parent / "world", _LATE_IN_A_MONTH.timestamp())
    folder.mkdir()
    (folder / "time-zone.txt").write_text("UTC\n")
    store, day = DataFolder(folder).store, f"{_LATE_IN_A_MONTH:%Y-%m-%d}"
    with store.transaction(write=True) as db:
        secrets, games = _fill_a_month(db, day)
        seed = dailies.deal_for(db, "rampcube", day).seed
    records = [_daily(Skill(150 + 10 * step, 7, 10), seed)[0] for step in range(_SYNCS + 1)]
    refresh_report(store, world.now)
    server = Server(folder, "--web-port", 0, **world.environment)
    try:
        url, serial = f"http://127.0.0.1:{server.ports[-1]}/", int(world.now * 1000)
        costs = []
        for number, ((tag, secret), record) in enumerate(zip(secrets, records, strict=False)):
            entry = Entry(1, "f" * 16, "Simulated newcomer", day, "rampcube", record, False)
            request = Request([entry], 0, [], mark=2, answered_mark=1)
            before = cpu_seconds(server.process.pid)
            receipt = call_hub(Invitation(url, tag, secret), serial, request).receipt
            assert receipt.verdicts == [(1, "")] and not receipt.retell, receipt
            _wait_for_bulletins(store)
            if number:
                costs.append(cpu_seconds(server.process.pid) - before)
            else:
                world.wait_for_syncs()  # The first request also starts the hub's own day.
    finally:
        server.close()
    notes = f"mean of {_SYNCS}; {limits.BOARDS} boards of {_PLAYERS_A_BOARD} simulated players, "
    notes += f"{games:,} games by day {_LATE_IN_A_MONTH.day}"
    report.row("A large hub's processor time for one game", mean(costs) * 1e3, 50, " ms", notes)


def _fill_a_month(db, today):
    """Everybody has played both dailies on every day. Return the members' secrets, and how many."""
    chance = random.Random(1)
    boards.become_hub(db, "HUB")
    tags = [f"B{number}" for number in range(limits.BOARDS - 1)]
    secrets = [(tag, boards.invite(db, tag, new_secret=False)) for tag in tags]
    db.execute("UPDATE league_boards SET mark = 1")
    for board, number in product(boards.every_board(db), range(_PLAYERS_A_BOARD)):
        row = board.id, f"{number:016x}", f"Simulated {number}"
        db.execute("INSERT INTO league_players (board, key, name) VALUES (?, ?, ?)", row)
    players = [player for (player,) in db.execute("SELECT id FROM league_players")]
    days = [f"{today[:8]}{number:02}" for number in range(1, int(today[8:]) + 1)]
    for day in days:
        open_day(db, day)
    games = [(*each, 10 * chance.randrange(1, 400)) for each in product(days, GAMES, players)]
    db.executemany(
        "INSERT INTO league_games (day, game, player, score, reach) VALUES (?, ?, ?, ?, 5)", games
    )
    boards.mark_stale(db, "1")
    return secrets, len(games)


def _wait_for_bulletins(store):
    deadline = time.monotonic() + 30
    while True:
        time.sleep(0.2)
        with store.transaction(write=False) as db:
            if db.execute("SELECT value FROM meta WHERE key = 'published'").fetchone()[0]:
                return
        assert time.monotonic() < deadline, "the hub did not rewrite its bulletins"
