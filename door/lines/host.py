"""One call on a line that a host has handed over, or in the local terminal.

Two threads do the blocking reads and writes. That works alike for ptys, pipes, files and sockets,
on Windows too, where asyncio's own transports would shut the host's socket down.
"""

import asyncio
import os
import queue
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from door.board.log import log
from door.lines.host_io import HostIO
from door.lines.signals import on_signals
from door.lines.telnet_parser import TelnetParser
from door.session.call import Call
from door.session.call_info import CallInfo
from door.session.driver import Driver
from door.session.endings import BY_SYSOP, CRASHED, HUNG_UP, STOPPED, Ending
from door.session.runtime import App, Runtime
from door.session.session import Flow
from door.store.data_folder import DataFolder

# A door must exit within a second of a hang-up or a signal, so the next three add up to less.
_SAVING_SECONDS, _LAST_BYTES_SECONDS = 0.35, 0.2
_RELAY_SECONDS = 0.05  # Some hosts stop relaying output the moment that the door exits.

# After any other ending, the last bytes get this long to go, and the caller this long to read them.
_DELIVERY_SECONDS, _READING_SECONDS = 10.0, 1.0
_KICKED_READING_SECONDS = 0.6  # The node must be free within two seconds of the order.


class HostLine:
    def __init__(
        self,
        runtime: Runtime,
        host_io: HostIO,
        info: CallInfo,
        make_flow: Callable[[Call], Flow] | None,
    ) -> None:
        self._loop, self._host_io = runtime.loop, host_io
        self.ended: asyncio.Future[Ending] = self._loop.create_future()
        self.driver = Driver(runtime, self, info, make_flow)
        self._outgoing: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self.delivered: asyncio.Future[None] = self._loop.create_future()
        self._parser = TelnetParser()
        self._taken = threading.Semaphore(0)

    def open(self) -> None:
        for job in (self._write, self._read):
            threading.Thread(target=job, daemon=True).start()
        self.driver.receive()

    def send(self, data: bytes) -> None:
        # The line counts as backed up until the thread has written this, however long that takes.
        self.driver.pause_frames()
        self._outgoing.put(data)

    def finish(self, ending: Ending) -> None:
        self._outgoing.put(None)
        self.ended.set_result(ending)

    def _tell(self, callback: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # The loop has closed, so nobody is waiting.
            self._loop.call_soon_threadsafe(callback, *arguments)

    def _take(self, data: bytes) -> None:
        # Some hosts pass the caller's telnet commands on, but they are the host's to answer.
        typed, _ = self._parser.feed(data)
        self.driver.receive(typed)
        self._taken.release()

    def _read(self) -> None:
        with suppress(OSError, ValueError):
            while True:
                self._host_io.wait_for_input()
                if self.ended.done():
                    return  # Whatever is typed from now on is for the host.
                with suppress(BlockingIOError):
                    if not (data := self._host_io.read()):
                        break
                    self._tell(self._take, data)
                    # Waiting for each read to be taken keeps a flood of input out of our memory.
                    self._taken.acquire()
        self._tell(self.driver.hang_up)

    def _write(self) -> None:
        try:
            while (data := self._outgoing.get()) is not None:
                while data:
                    try:
                        data = data[self._host_io.write(data) :]
                    except BlockingIOError:
                        self._host_io.wait_for_room()
                self._tell(self.driver.resume_frames)
        except (OSError, ValueError):
            self._tell(self.driver.end, HUNG_UP)
        self._tell(self.delivered.set_result, None)


async def run_host_call(
    folder: DataFolder,
    app: App,
    host_io: HostIO,
    info: CallInfo,
    make_flow: Callable[[Call], Flow] | None = None,
) -> Ending:
    runtime = Runtime(folder, app)
    line = HostLine(runtime, host_io, info, make_flow)
    signalled = runtime.loop.create_future()

    def stop(ending: Ending) -> None:
        line.driver.end(ending)
        if not signalled.done():
            signalled.set_result(None)

    def measure() -> None:
        with suppress(OSError):
            line.driver.resize(*os.get_terminal_size(1))

    def resized() -> None:
        measure()
        line.driver.receive()

    on_signals("SIGHUP", lambda: stop(HUNG_UP))
    on_signals("SIGTERM SIGINT SIGBREAK", lambda: stop(STOPPED))
    if host_io.name == "stdio":
        on_signals("SIGWINCH", resized)
        measure()
    with host_io.claimed():
        line.open()
        ending = await line.ended
        await runtime.close(ending, _SAVING_SECONDS)
        if ending not in (HUNG_UP, STOPPED):
            await asyncio.wait(
                [line.delivered, signalled],
                timeout=_DELIVERY_SECONDS,
                return_when="FIRST_COMPLETED",
            )
            if ending.linger:
                seconds = _KICKED_READING_SECONDS if ending in BY_SYSOP else _READING_SECONDS
                await asyncio.wait([signalled], timeout=seconds)
        await asyncio.wait([line.delivered], timeout=_LAST_BYTES_SECONDS)
        await asyncio.sleep(_RELAY_SECONDS)
    return ending


def at_this_terminal(info: CallInfo) -> CallInfo:
    utf8 = sys.platform == "win32" or sys.stdout.encoding.lower().startswith("utf")
    return info._replace(seconds=0, likely_encoding="utf-8" if utf8 else "cp437")


def take_call(
    folder: DataFolder,
    app: App,
    host_io: HostIO,
    info: CallInfo,
    make_flow: Callable[[Call], Flow] | None = None,
) -> int:
    try:
        return int(asyncio.run(run_host_call(folder, app, host_io, info, make_flow)) is CRASHED)
    except Exception:
        # It is only logged, because standard error may be the caller's screen.
        log.exception("The door crashed")
        return 1
