import re

import pytest

from door.board.log import log, start_log
from tests.door.board.test_names import HOSTILE


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rampdoor.log"


def lines_of(path):
    return path.read_bytes().decode().removesuffix("\n").split("\n")


def test_an_entry_is_one_dated_printable_line_whatever_the_name(path):
    start_log(path, 64)
    for name in [*HOSTILE, "stray \udcff"]:
        log.info("call: %s", name)
    lines = lines_of(path)
    assert len(lines) == len(HOSTILE) + 1
    assert all(re.match(r"[\d-]{10} [\d:]{8} call: ", s) and s.isprintable() for s in lines)


def test_a_name_in_a_traceback_stays_text_and_cannot_forge_an_entry(path):
    start_log(path, 64)
    log.error("Crashed", exc_info=ValueError("\x1b[2J\n2026-01-01 00:00:00 call: forged"))
    assert lines_of(path)[1:] == ["    ValueError: [2J", "    2026-01-01 00:00:00 call: forged"]


def test_the_log_is_capped_and_keeps_the_newest_entries(path):
    start_log(path, 1)
    for number in range(200):
        log.info("entry %d", number)
    older = path.with_name("rampdoor.log.1")
    assert sorted(path.parent.iterdir()) == [path, older]
    assert path.stat().st_size <= 1024 and 900 < older.stat().st_size <= 1024
    numbers = [int(line.split()[-1]) for line in lines_of(older) + lines_of(path)]
    assert numbers == list(range(numbers[0], 200))


def test_one_huge_entry_is_cut_to_the_cap(path):
    start_log(path, 1)
    log.info("漢" * 2000)
    assert path.stat().st_size <= 1024 and lines_of(path)[0].endswith("漢")


def test_a_log_that_cannot_be_written_says_nothing_on_the_callers_screen(path, capsys):
    path.mkdir()
    start_log(path, 64)
    log.error("unheard")
    assert capsys.readouterr() == ("", "")
