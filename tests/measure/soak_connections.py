"""Simulated callers connect and leave, half of them by reset, while the server's size is read."""

import random
import time
from contextlib import closing

from tests.door.lines.ssh.client import SshClient
from tests.door.lines.web.client import SocketClient
from tests.door.processes import ALL_PORTS, Client, Server
from tests.measure.system import cpu_seconds, descriptors, status

_AT_ONCE = 50
_ERRANDS = (
    b"",
    b"\r",
    b"\r\r",
    b"\r\rd\r ",
    b"\r\rr\r\r",
    b"\r\rh",
    b"\rNobody\r",
    b"\xff\xfa\x18",
)


def run(report, folder, connections, seed):
    """The other two lines are slower to call, so they get a fifth as many connections."""
    _run(report, folder / "telnet", connections, seed, "telnet", Client, 0)
    _run(report, folder / "ssh", connections // 5, seed, "SSH", SshClient, 1)
    _run(report, folder / "web", connections // 5, seed, "the web", SocketClient, 2)


def _run(report, folder, connections, seed, line, kind, port_index):
    chance, began = random.Random(seed), time.monotonic()
    with closing(Server(folder, *ALL_PORTS)) as server:
        pid, sizes = server.process.pid, []
        at_rest = descriptors(pid)
        for _ in range(4):
            for _ in range(-(-connections // (4 * _AT_ONCE))):
                _come_and_go(kind, server.ports[port_index], chance)
            left_open = _settled_descriptors(pid, at_rest) - at_rest
            sizes.append(status(pid, "VmRSS"))
        with closing(Client(server.port)) as last:
            last.as_guest()
        notes = (
            f"{connections:,} connections over {line} in {time.monotonic() - began:.0f} s and "
            f"{cpu_seconds(pid):.0f} s of CPU; KiB after each quarter: {sizes}"
        )
    report.row("Memory gained after the first quarter", sizes[-1] - sizes[0], 2048, " KiB", notes)
    report.row("Descriptors left open", left_open, 0, notes=f"{at_rest} at rest")
    logs = "".join(path.read_text() for path in folder.glob("rampdoor.log*"))
    report.row("Tracebacks in the server's log", logs.count("Traceback"), 0)


def _come_and_go(kind, port, chance):
    clients = [kind(port).send(chance.choice(_ERRANDS)) for _ in range(_AT_ONCE)]
    for number, client in enumerate(clients):
        assert client.read(10), "the server did not answer"
        if kind is SshClient:
            client.close() if number % 2 else client.do(client.connection.close)
        elif number % 2:
            client.reset()
        else:
            client.socket.shutdown(1)
    for client in clients[::2]:
        client.to_the_end().close()


def _settled_descriptors(pid, wanted):
    deadline = time.monotonic() + 5
    while (count := descriptors(pid)) > wanted and time.monotonic() < deadline:
        time.sleep(0.05)
    return count
