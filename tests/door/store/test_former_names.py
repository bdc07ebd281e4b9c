"""Callers whose names releases 1.0 and 2.0 read as Windows-1252."""

import pytest

from door.board.names import BBS, identify
from door.store import players
from dropfiles.reader import split_lines


@pytest.mark.parametrize(
    "name", ["Renée", "Müßig", "Tánia", "Åsa Peña", "SØREN", "Jörg Väth", "Anaÿs", "Le Haÿ", "Éloÿ"]
)
def test_they_reach_their_player_and_keep_its_name(sample, name):
    caller = identify(BBS, split_lines(name.encode("cp1252"))[0], number="7")
    with sample.store.transaction(write=True) as db:
        stored = players.add(db, identify(BBS, name, number="7"))
        arrived = players.arrive(db, caller, 1, 0).ref
        assert (arrived.id, arrived.name) == (stored, name)
        assert players.find(db, caller._replace(number="8")) is None


@pytest.mark.parametrize(
    ("stored", "name", "real_name"),
    [
        ("René OÆNeil", "RenΘ OÆNeil", ""),  # Each line of a DORINFO1.DEF was read on its own.
        ("René [O]^*", "RenΘ [O]^*", ""),
        ("Sample Caller", "Sampler", "Sample Caller"),  # The alias was not read.
    ],
)
def test_a_player_whose_name_now_reads_differently_is_found(sample, stored, name, real_name):
    old = sample.do(players.add, identify(BBS, stored, number="1"))
    for number, wanted in (("2", False), ("1", True), ("1", True)):
        caller = identify(BBS, name, number=number, real_name=real_name)
        assert (sample.do(players.arrive, caller, 1, 1.0).ref.id == old) is wanted


def test_a_missing_last_letter_reaches_nobody_without_a_user_number(sample):
    sample.do(players.add, identify(BBS, "Haÿ"))
    assert sample.do(players.find, identify(BBS, "Ha")) is None
