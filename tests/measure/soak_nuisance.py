"""How long a key waits for its echo while one simulated caller makes a nuisance of itself."""

import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from functools import partial
from itertools import count, cycle

from tests.door.processes import Client, Server
from tests.measure.system import cpu_seconds, percentile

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
    nuisances = {f"a flood of {name}": partial(_flood, *keys) for name, keys in _FLOODS.items()}
    nuisances |= {"sign-ups": _sign_up, "connections": _connect}
    # Not a thread, whose hold on this interpreter would be timed as the server's delay.
    with closing(Server(folder)) as server, ProcessPoolExecutor(1) as pool:
        for name, nuisance in nuisances.items():
            with closing(Client(server.port)) as other:
                other.expect("to begin").send("\r").expect("Handle")
                time.sleep(0.3)  # for the art, which follows the text
                until, cpu = time.monotonic() + seconds, cpu_seconds(server.process.pid)
                bother = pool.submit(nuisance, server.port, until)
                waits = list(_echoes(other, until))
                bother.result()
            share = (cpu_seconds(server.process.pid) - cpu) / seconds
            notes = f"median {percentile(waits, 0.5):.1f} ms; {share:.0%} of a core"
            report.row(f"Longest wait during {name}", max(waits), 50, " ms", notes)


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


def _flood(way_there, keys, port, until):
    with closing(Client(port)) as caller:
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


def _connect(port, until):
    while time.monotonic() < until:
        callers = [Client(port, "127.0.0.2") for _ in range(100)]
        for caller in callers:
            caller.read(10)
            caller.reset()
