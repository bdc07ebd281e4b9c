import io
import sys
from typing import NamedTuple

import pytest

from door.cli import store_access
from door.cli.main import main
from tests.door.store.fixtures import logging_put_back, sample, strict_umask
from tests.door.store.sample import TODAY, noon

__all__ = ["logging_put_back", "sample", "strict_umask"]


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


@pytest.fixture
def rampdoor(tmp_path, monkeypatch, capsys):
    """Runs a command on the ledger's data folder, with `typed` as the sysop's answer."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RAMPDOOR_DATA", str(tmp_path / "data"))
    for variable in ("BBSDEV_DRP", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(store_access, "time", lambda: noon(TODAY))

    def run(*words, typed=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), "utf-8"))
        return Result(main([str(word) for word in words]), *capsys.readouterr())

    return run
