import gc
import io
import logging
import os
import sys
import threading
from contextlib import contextmanager
from typing import NamedTuple

import pytest

from door.board import owner
from door.board.log import log
from door.cli.main import main
from door.console import folder as store_access
from door.features.accounts import passwords
from door.features.nightly import schedule
from door.store import damage
from tests.door.calls import Board
from tests.door.lines.host import Host
from tests.door.lines.threaded_server import ThreadedServer
from tests.door.packages import Packages
from tests.door.store.sample import TODAY, SampleStore, noon


@pytest.fixture
def board(tmp_path, monkeypatch, caplog):
    """The test fails if it leaves a traceback in the log, or something that looks like damage."""
    monkeypatch.setattr(passwords, "_COST", (2, 1, 1))
    made = Board(tmp_path)
    yield made
    made.close()
    damage.check(made.data.store)
    made.data.store.close()
    assert not [record for record in caplog.get_records("call") if record.exc_info]


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [" ".join(line.split()) for line in self.out.splitlines()]

    @property
    def refusal(self):
        lines = [line for line in self.err.splitlines() if "there is no store in" not in line]
        assert self.status == 1 and len(lines) == 1 and lines[0].startswith("rampdoor: ")
        return self.err


@contextmanager
def root_put_back():
    """A command that root runs on another user's folder makes the whole process that user."""
    if sys.platform != "linux" or os.geteuid():
        yield
        return
    group, groups = os.getgid(), os.getgroups()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "meta_path", sys.meta_path[:])
        patch.setattr(owner, "_folder", None)
        patch.setenv("HOME", os.path.expanduser("~"))
        try:
            yield
        finally:
            if os.geteuid():
                os.setresuid(0, 0, 0), os.setgid(group), os.setgroups(groups)


@pytest.fixture
def rampdoor(tmp_path, monkeypatch, capsys):
    """Runs a command on the ledger's data folder, with `typed` as the sysop's answer."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RAMPDOOR_DATA", str(tmp_path / "data"))
    for variable in ("BBSDEV_DRP", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(store_access, "time", lambda: noon(TODAY))

    @root_put_back()
    def run(*words, typed=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), "utf-8"))
        return Result(main([str(word) for word in words]), *capsys.readouterr())

    return run


@pytest.fixture
def packages(tmp_path, monkeypatch):
    packages = Packages(tmp_path / "site-packages")
    monkeypatch.syspath_prepend(packages.folder)
    yield packages
    packages.forget()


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


@pytest.fixture
def sample(tmp_path):
    sample = SampleStore(tmp_path / "data")
    yield sample
    sample.store.close()


@pytest.fixture
def strict_umask():
    before = os.umask(0o077)
    yield
    os.umask(before)


@pytest.fixture(autouse=True)
def logging_put_back():
    """Starting the log takes over the whole process's logging."""
    handlers, level, hook = logging.root.handlers[:], log.level, threading.excepthook
    yield
    logging.root.handlers[:], threading.excepthook = handlers, hook
    log.setLevel(level)
    logging.captureWarnings(False)


@pytest.fixture(autouse=True)
def nights_started(monkeypatch):
    """A test's clock is not a real process's, so the chores that it makes due are only noted."""
    started = []
    monkeypatch.setattr(schedule, "start_detached", lambda _, folder: started.append(folder))
    return started
