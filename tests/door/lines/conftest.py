import gc
import logging

import pytest

from door import passwords
from tests.door.lines.host import Host
from tests.door.lines.threaded_server import ThreadedServer


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path) as host:
        yield host


@pytest.fixture
def serve(tmp_path, caplog, monkeypatch):
    """Starts a server. The test fails if it leaves a traceback in the log."""
    caplog.set_level(logging.INFO, "rampdoor")
    monkeypatch.setattr(passwords, "_COST", (2, 1, 1))
    servers = []
    gc.freeze()  # as the real server does: collecting pytest's heap is not a caller's doing

    def serve(**settings):
        servers.append(ThreadedServer(tmp_path / "data", caplog, **settings))
        return servers[-1]

    yield serve
    for server in servers:
        server.close()
    gc.unfreeze()
    faults = [r for r in caplog.get_records("call") if r.exc_info or r.name == "asyncio"]
    assert not faults
