"""How long a key waits for its echo while one simulated caller makes a nuisance of itself."""

import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from functools import partial
from itertools import count, cycle
from multiprocessing import get_context

from door.lines.web import limits
from tests.door.lines.ssh.client import SshClient
from tests.door.lines.web.client import PING, SocketClient, frame, get
from tests.door.processes import ALL_PORTS, Client, Server
from tests.measure.system import cpu_seconds, percentile, status

_BURST_BYTES = 1000  # each second, which is just within the input rate
_serial = count()
# The keys that lead there from the menu, and the keys that are then repeated.
_FLOODS = {
    "Ctrl-L": (b"", b"\x0c"),
    "telnet commands": (b"", b"\xff\xfd\x63"),
    "window sizes": (b"", b"\xff\xfa\x1f\0P\0\x18\xff\xf0\xff\xfa\x1f\0Q\0\x18\xff\xf0"),
    "how to play": (b"", b"?\r\r\r"),
    "high scores": (b"", b"h\r"),
    "options": (b"", b"s"),
    "finished games": (b"", b"d\rqy\r"),
    "new Rampcube games": (b"", b"r\rqy\r\r"),
    "the coach": (b"d\r" + b" e\ry\r" * 5 + b"qy", b"rq"),
    "Rampcube moves": (b"r\r\r", b"jl"),
}


def run(report, folder, seconds):
    # Not a thread, whose hold on this interpreter would be timed as the server's delay.
    # It is not forked, because a fork would have the SSH client's event loop without its thread.
    pool = ProcessPoolExecutor(1, get_context("spawn"))
    with closing(Server(folder, *ALL_PORTS)) as server, pool:
        pool.submit(_connect, server.port, 0).result()  # Starting up must not use a trial's time.
        for name, nuisance in _nuisances(*server.ports).items():
            with closing(Client(server.port)) as other:
                other.expect("to begin").send("\r").expect("Handle")
                time.sleep(0.3)  # for the art, which follows the text
                until, cpu = time.monotonic() + seconds, cpu_seconds(server.process.pid)
                bother = pool.submit(nuisance, until)
                waits = list(_echoes(other, until))
                bother.result()
            share = (cpu_seconds(server.process.pid) - cpu) / seconds
            notes = f"median {percentile(waits, 0.5):.1f} ms; {share:.0%} of a core; "
            notes += f"at most {status(server.process.pid, 'VmHWM') // 1024} MiB so far"
            report.row(f"Longest wait during {name}", max(waits), 50, " ms", notes)


def _nuisances(telnet, ssh, web):
    found = {
        f"a flood of {name}": partial(_flood, Client, telnet, *_FLOODS[name]) for name in _FLOODS
    }
    found |= {"sign-ups": partial(_sign_up, telnet), "connections": partial(_connect, telnet)}
    for line, kind, port in (("SSH", SshClient, ssh), ("the web", SocketClient, web)):
        for name in ("Ctrl-L", "finished games", "Rampcube moves"):
            found[f"a flood of {name} over {line}"] = partial(_flood, kind, port, *_FLOODS[name])
    return found | {
        "bare SSH connections": partial(_connect, ssh),
        "bare web connections": partial(_connect, web, patience=0.01),  # HTTP does not speak first.
        "SSH key exchanges": partial(_exchange_keys, ssh),
        "SSH window sizes": partial(_resize, ssh),
        "WebSocket pings": partial(_ping, web),
        "a WebSocket message that never ends": partial(_never_finish_message, web),
        "requests that never end": partial(_never_finish_requests, web),
        "requests for the scores": partial(_request, web),
    }


def _echoes(caller, until):
    for key in cycle("a\x08"):
        if time.monotonic() > until:
            return
        caller.read(0)
        began = time.perf_counter()
        assert caller.send(key).read(10)
        yield (time.perf_counter() - began) * 1000
        time.sleep(0.003)


def _sign_up_keys():
    return b"\rSimulated %x\rsecret\rsecret\r" % next(_serial)


def _flood(kind, port, way_there, keys, until):
    with closing(kind(port)) as caller:
        caller.send(_sign_up_keys() + way_there)
        while (now := time.monotonic()) < until and not caller.at_end:
            while (left := min(now + 1, until) - time.monotonic()) > 0 and not caller.at_end:
                caller.read(left)
            with suppress(OSError):
                caller.send(keys * (_BURST_BYTES // len(keys)))


def _sign_up(port, until):
    """From a gateway's address, which has no limit on new accounts."""
    while time.monotonic() < until:
        with closing(Client(port)) as caller:
            caller.send(_sign_up_keys()).until(lambda: b"Practice" in caller.raw)


def _connect(port, until, patience=10):
    while time.monotonic() < until:
        callers = [Client(port, "127.0.0.2") for _ in range(100)]
        for caller in callers:
            caller.read(patience)
            caller.reset()


def _exchange_keys(port, until):
    """From a gateway's address, with the slowest exchange that the server will agree to."""
    slowest_first = ["diffie-hellman-group18-sha512", "diffie-hellman-group-exchange-sha256"]
    while time.monotonic() < until:
        SshClient(port, kex_algs=[*slowest_first, "curve25519-sha256"]).close()


def _resize(port, until):
    with closing(SshClient(port)) as caller, suppress(OSError):
        for columns in cycle((80, 81)):
            if time.monotonic() > until or caller.at_end:
                return
            caller.do(caller.channel.change_terminal_size, columns, 24)
            caller.read(0)


def _ping(port, until):
    while time.monotonic() < until:
        with closing(SocketClient(port)) as caller, suppress(OSError):
            caller.socket.sendall(frame(b"", PING) * 10_000)
            caller.to_the_end()


def _never_finish_message(port, until):
    with closing(SocketClient(port)) as caller, suppress(OSError):
        caller.socket.sendall(frame(b"", final=False))
        while time.monotonic() < until:
            caller.socket.sendall(frame(b"", 0, final=False) * 10_000)


def _never_finish_requests(port, until):
    """Each is as large as aiohttp will hold, and more are kept open than the server allows."""
    head = b"GET / HTTP/1.1\r\n" + b"X-Filling: %s\r\n" % (b"x" * 8000) * (limits.HEADERS - 2)
    clients = deque()
    while time.monotonic() < until:
        clients.append(Client(port, "127.0.0.2"))
        with suppress(OSError):
            clients[-1].socket.sendall(head)
        if len(clients) > 2 * limits.OPEN_REQUESTS:
            clients.popleft().close()
    for client in clients:
        client.close()


def _request(port, until):
    for path in cycle(("/scores", "/scores.json", "/replay/1", "/")):
        if time.monotonic() > until:
            return
        get(port, path)
