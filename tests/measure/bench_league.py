"""A league's hub checks Rampcube dailies as fast as they come, while its own callers play."""

import os
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, product
from multiprocessing import get_context
from statistics import mean, median

from door.features.league import limits
from door.features.league.client import call_hub
from door.features.league.envelope import Invitation
from door.features.league.hub import boards
from door.features.league.hub.boards import open_day
from door.features.league.packets import Entry, Request
from door.store import calendar, dailies
from door.store.data_folder import DataFolder
from games.protocol import DAILY_START
from tests.measure.bench_crowd import _play, _Player
from tests.measure.bench_live import server_with_accounts, signed_in
from tests.measure.players import Skill, play_rampcube
from tests.measure.system import cpu_seconds, percentile

_CALLERS, _BOARDS, _GAMES = 100, 6, 1500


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
    serials = count(time.time_ns() // 1_000_000)
    while waiting:
        answer = call_hub(link, next(serials), Request(waiting[: limits.GAMES_PER_REQUEST], 0, []))
        assert answer.verdicts and not any(verdict.refusal for verdict in answer.verdicts), answer
        judged = {verdict.id for verdict in answer.verdicts}
        waiting = [entry for entry in waiting if entry.id not in judged]
