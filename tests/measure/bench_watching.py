"""What presence costs: simulated callers watching a game of Rampcube, and a door at rest."""

import os
import select
import time
from contextlib import closing
from statistics import median

from tests.door.processes import Terminal
from tests.measure.bench_live import CATCHER, INSTALLED, server_with_accounts, signed_in
from tests.measure.system import cpu_seconds, percentile, status

_ARROWS = (b"\x1b[D", b"\x1b[C")


def _door(folder, name):
    command = [*INSTALLED, "play", "--name", name, "--encoding", "cp437", "--data", folder]
    return Terminal(command).to_menu()


def _drain(poller, seconds):
    """Return how many frames were read."""
    return sum(bool(os.read(descriptor, 65536)) for descriptor, _ in poller.poll(seconds))


def watchers(report, folder, count=500, presses=300):
    with closing(server_with_accounts(folder, count + 1)) as server:
        _watchers(report, server, count, presses)


def _watchers(report, server, count, presses):
    pid, cores = server.process.pid, os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores - os.sched_getaffinity(pid) or cores)
    crowd = [signed_in(server, number, "", b"Practice") for number in range(1, count + 1)]
    player = signed_in(server, 0, "r\rp", b"Paused")
    poller = select.epoll()
    for watcher in crowd:
        watcher.send("ww").until(lambda w=watcher: b"Joining" in w.raw or b"live" in w.raw)
        poller.register(watcher.socket, select.EPOLLIN)
    player.expect(f"{count} watching").send("p").expect("Ready")
    player.until(lambda: "Ready" not in player.text)
    waits, frames, cpu, began = [], 0, cpu_seconds(pid), time.perf_counter()
    for press in range(presses):
        # The gap is no multiple of the watchers' period, so keys meet every part of their work.
        while time.perf_counter() < began + press * 0.103:
            frames += _drain(poller, 0.001)
        while player.read(0):
            pass
        pressed_at = time.perf_counter()
        player.send(_ARROWS[press % 2])
        while not CATCHER.search(data := player.read(5)):
            assert data, f"key {press} did not move the catcher:\n{player.text}"
        waits.append(time.perf_counter() - pressed_at)
    seconds = time.perf_counter() - began
    load = (cpu_seconds(pid) - cpu) / seconds
    os.sched_setaffinity(0, cores)
    for client in (player, *crowd):
        client.close()
    assert frames > count * seconds, "the watchers were not being sent the game"
    notes = f"median {median(waits) * 1e3:.1f} ms; {load:.0%} of one core; "
    notes += f"{frames / count / seconds:.1f} frames a second for each watcher"
    measure = f"{count} watchers: their player's key to frame, 99th percentile"
    report.row(measure, percentile(waits, 0.99) * 1e3, 20, " ms", notes)


def watcher_lag(report, folder, presses=100):
    """It is timed from the player's key, so it includes the player's own wait."""
    player, watcher = _door(folder, "Player"), _door(folder, "Watcher")
    player.send("r\r").expect("Target")
    watcher.send("w").expect("Playing").send("w").expect("Target")
    lags = []
    for press in range(presses):
        time.sleep(0.263)
        while player.read(0) or watcher.read(0):
            pass
        pressed_at = time.perf_counter()
        player.send(_ARROWS[press % 2])
        while not CATCHER.search(data := watcher.read(5)):
            assert data, "the game stopped"
        lags.append(time.perf_counter() - pressed_at)
    player.close()
    watcher.close()
    notes = f"median {median(lags) * 1e3:.0f} ms"
    report.row("A watcher in another process, at worst behind", max(lags) * 1e3, 250, " ms", notes)


def door_at_rest(report, folder, seconds=20):
    door = _door(folder, "Resting")
    time.sleep(2)
    before = status(door.process.pid, "voluntary_ctxt_switches")
    time.sleep(seconds)
    wakes = status(door.process.pid, "voluntary_ctxt_switches") - before
    door.close()
    report.row("Wake-ups a second, for a door at the menu", wakes / seconds, 1)
