"""SSH and the browser's line beside telnet: one key at a time, and a crowd over all three."""

import asyncio
import os
import random
import re
import time
from statistics import median

import asyncssh

from tests.door.lines.ssh.client import connect
from tests.door.lines.web.client import frame, handshake
from tests.door.processes import ALL_PORTS, stop
from tests.measure.bench_crowd import Wanderer
from tests.measure.bench_live import CATCHER, script_server, server_with_accounts
from tests.measure.system import cpu_seconds, percentile, status

_SSH_ECHO = """
import asyncio, asyncssh
class Shell(asyncssh.SSHServerSession):
    def connection_made(self, channel): self.channel = channel
    def shell_requested(self): return True
    def data_received(self, data, datatype): self.channel.write(data)
class Server(asyncssh.SSHServer):
    def begin_auth(self, username): return False
    def session_requested(self): return Shell()
async def main():
    key = asyncssh.generate_private_key("ssh-ed25519")
    server = await asyncssh.create_server(
        Server, "127.0.0.1", 0, server_host_keys=[key], encoding=None, line_editor=False,
        compression_algs=None,
    )
    print(server.get_port(), flush=True)
    await asyncio.Event().wait()
asyncio.run(main())
"""
_WEB_ECHO = """
import asyncio
from aiohttp import web
async def echo(request):
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    async for message in socket:
        await socket.send_bytes(message.data)
    return socket
async def main():
    server = await asyncio.get_running_loop().create_server(web.Server(echo), "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()
asyncio.run(main())
"""


class _Caller(asyncio.Protocol, asyncssh.SSHClientSession):
    """One simulated caller, on any line. It times each key until the bytes that it waits for."""

    catcher = CATCHER

    def __init__(self):
        self.waits, self.pressed_at, self._wanted = [], None, None
        self._answered = asyncio.Event()

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data, datatype=None):
        if self.pressed_at and self._wanted.search(data):
            self.waits.append(time.perf_counter() - self.pressed_at)
            self.pressed_at = None
            self._answered.set()

    def press(self, keys, wanted=None):
        if wanted and not self.pressed_at:
            self.pressed_at, self._wanted = time.perf_counter(), wanted
        self.transport.write(self.wrap(keys))

    async def ask(self, keys, wanted):
        self._answered.clear()
        self.press(keys, re.compile(wanted))
        await asyncio.wait_for(self._answered.wait(), 20)

    async def sign_in(self, number):
        await self.ask(b"\rCaller %d\rsecret\rr" % number, b"how to play")

    def wrap(self, keys):
        return keys

    async def call(self, port):
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", port)
        return self


class _SshCaller(_Caller):
    async def call(self, port):
        connection = await connect(port, encryption_algs=["aes256-gcm@openssh.com"])
        await connection.create_session(
            lambda: self, encoding=None, term_type="ansi", term_size=(80, 24)
        )
        return self


class _WebCaller(_Caller):
    catcher = re.compile(CATCHER.pattern.decode("cp437").encode())

    async def call(self, port):
        await super().call(port)
        await self.ask(handshake(), b"101 Switching")
        self.wrap = frame
        return self


def key_to_frame_by_line(report, folder):
    server = server_with_accounts(folder, 2, *ALL_PORTS)
    lines = (
        ("SSH", "asyncssh", _SshCaller, _SSH_ECHO),
        ("the web", "aiohttp", _WebCaller, _WEB_ECHO),
    )
    for number, (name, library, kind, script) in enumerate(lines):
        echo, port = script_server(script, os.sched_getaffinity(server.process.pid))
        ours, theirs = asyncio.run(_take_turns(kind, server.ports[number + 1], port, number))
        stop(echo)
        notes = f"{ours * 1e6:.0f} µs against {theirs * 1e6:.0f} for an {library} echo"
        report.row(f"Key to frame over {name}, median", ours / theirs, 3, "x", notes)
    server.close()


async def _take_turns(kind, game_port, echo_port, number, turns=160):
    game, bare = await kind().call(game_port), await kind().call(echo_port)
    await game.sign_in(number)
    await game.ask(b"\r", b"Target")
    for turn in range(turns):
        for caller, wanted in ((game, kind.catcher), (bare, b".")):
            await asyncio.sleep(0.125)
            await caller.ask((b"\x1b[D", b"\x1b[C")[turn % 2], wanted)
    return median(game.waits[-turns:]), median(bare.waits[-turns:])


def crowd_on_three_lines(report, folder, callers=500, seconds=60):
    server = server_with_accounts(folder, callers, *ALL_PORTS)
    pid, cores = server.process.pid, os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores - os.sched_getaffinity(pid) or cores)
    empty = status(pid, "VmRSS")
    crowd, load, full = asyncio.run(_crowd(server, callers, seconds))
    server.close()
    os.sched_setaffinity(0, cores)
    by_line = [[wait * 1e3 for c in crowd[line::3] for wait in c.waits] for line in range(3)]
    each = ", ".join(f"{percentile(waits, 0.99):.1f}" for waits in by_line)
    notes = f"telnet, SSH and web: {each} ms; {load:.0%} of one core"
    everybody = [wait for waits in by_line for wait in waits]
    measure = f"{callers} callers over three lines: key to frame, 99th percentile"
    report.row(measure, percentile(everybody, 0.99), 50, " ms", notes)
    report.row("Memory for each of them", (full - empty) / callers, 150, " KiB")


async def _crowd(server, callers, seconds):
    crowd, pid = [], server.process.pid
    for number in range(callers):
        kind = (_Caller, _SshCaller, _WebCaller)[number % 3]
        crowd.append(await kind().call(server.ports[number % 3]))
        await crowd[-1].sign_in(number)
    players = [
        asyncio.create_task(_play(caller, random.Random(n))) for n, caller in enumerate(crowd)
    ]
    await asyncio.sleep(15)
    for caller in crowd:
        caller.waits.clear()
    cpu = cpu_seconds(pid)
    await asyncio.sleep(seconds)
    load, full = (cpu_seconds(pid) - cpu) / seconds, status(pid, "VmRSS")
    assert not any(player.done() for player in players)
    for caller in crowd:
        if caller.pressed_at:
            caller.waits.append(time.perf_counter() - caller.pressed_at)
    return crowd, load, full


async def _play(caller, chance):
    """They come in over five seconds, and then each presses a key every 250 ms."""
    await asyncio.sleep(chance.uniform(0, 5))
    await caller.ask(b"\r", b"Target")
    wanderer, due = Wanderer(), time.perf_counter()
    while True:
        due += 0.25
        await asyncio.sleep(due - time.perf_counter())
        key = wanderer.next_key(chance)
        caller.press(key, None if key == b" " else caller.catcher)
