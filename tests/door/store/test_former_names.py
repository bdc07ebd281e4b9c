"""Callers whose names releases 1.0 and 2.0 read as Windows-1252."""

import pytest

from door.board.names import BBS, identify
from door.store import players
from dropfiles.encoding import decode_line


@pytest.mark.parametrize("name", ["Renée", "Müßig", "Tánia", "Åsa Peña", "SØREN", "Jörg Väth"])
def test_they_reach_their_player_and_keep_its_name(sample, name):
    caller = identify(BBS, decode_line(name.encode("cp1252")), number="7")
    with sample.store.transaction(write=True) as db:
        stored = players.add(db, identify(BBS, name, number="7"))
        arrived = players.arrive(db, caller, 1, 0).ref
        assert (arrived.id, arrived.name) == (stored, name)
        assert players.find(db, caller._replace(number="8")) is None
