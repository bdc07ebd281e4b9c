"""The real server on a thread of the test's own process, which is quicker to start and to watch."""

import asyncio
import threading
import time

from door.app import APP, modules
from door.lines.server import Server, open_rlogin, open_telnet
from door.lines.web import port
from door.session.call_info import CallInfo
from door.store.data_folder import DataFolder
from tests.door.processes import Client
from tests.door.store.quick import opened_quickly


def eventually(condition, seconds=5):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


class TimedLoop(asyncio.SelectorEventLoop):
    """A turn's CPU time is what one caller makes the others wait, whatever else the host runs."""

    longest_turn = 0.0

    def _run_once(self):
        began = time.thread_time()
        super()._run_once()
        self.longest_turn = max(self.longest_turn, time.thread_time() - began)


class ThreadedServer:
    def __init__(self, folder, caplog, drop_file=None, nodes=1, also=(), **settings):
        """`also` has more ports to open, such as `open_web`."""
        self.data, self._caplog, self._clients = DataFolder(folder), caplog, []
        self.data.make_folder()
        self.data.settings = self.data.settings._replace(**{"port": 0, **settings})
        opened_quickly(self.data.store)
        caplog.clear()
        self.loop = TimedLoop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        self._run(self._listen(drop_file and str(drop_file), nodes, also))

    log = property(lambda self: self._caplog.text)
    calls = property(lambda self: len(self.server.runtime.call_enders))

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(10)

    async def _listen(self, drop_file, nodes, also):
        self.server = Server(self.data, APP, CallInfo("telnet", encoding="cp437"))
        await open_telnet(self.server, drop_file, nodes)
        if self.data.settings.boards:
            await open_rlogin(self.server)
        for open_port in also:
            await open_port(self.server)

    def call(self, source="127.0.0.1", listener=0, **options):
        self._clients.append(Client(self.server.ports[listener], source, **options))
        return self._clients[-1]

    def logs(self, words):
        return eventually(lambda: words in self.log)

    def stop(self):
        self._run(self.server.close())

    def close(self):
        for client in self._clients:
            client.close()
        self.stop()
        self._run(self.loop.shutdown_default_executor())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()


async def open_web(server):
    await port.open_web(server, [module.add_routes for module in modules("routes")])
