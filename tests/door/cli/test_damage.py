"""A store whose pages are sound, but in which a value has changed."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from door.features.players import queries
from door.store.closing import close_days
from door.store.database import Store
from tests.door.store.sample import TODAY, noon
from tests.door.store.test_released import RELEASED

DAMAGE = {
    "UPDATE games SET game = 'dic%'": ("scores --all", "games.game"),
    "UPDATE games SET day = '2026-02-30' WHERE daily": ("merge #1 #2 -y", "games.day"),
    "UPDATE games SET date = NULL": ("merge #1 #2 -y", "games.date"),
    "UPDATE games SET score = 'x' WHERE id = 1": ("scores --json", "games.score"),
    "UPDATE players SET last_call = 1e300": ("players", "players.last_call"),
    "UPDATE players SET options = '{'": ("verify", "players.options"),
    "UPDATE saves SET start = '[]'": ("verify", "saves.start"),
    "UPDATE bests SET game_id = 999": ("verify", "bests.game"),
    "UPDATE saves SET player = 999": ("verify", "belongs to no player"),
    "DELETE FROM meta WHERE key = 'published'": ("bulletins", "meta table"),
}


@pytest.fixture
def store(tmp_path):
    (tmp_path / "data").mkdir()
    path = shutil.copyfile(RELEASED[-1], tmp_path / "data/rampdoor.db")
    with closing(Store(path)) as store, store.transaction(write=True) as db:
        close_days(db, noon(TODAY))
    return path


@pytest.mark.parametrize("change", DAMAGE)
def test_it_is_named_and_neither_touched_nor_backed_up(rampdoor, store, tmp_path, change):
    with closing(sqlite3.connect(store)) as db, db:
        db.execute(change)
    before, (command, words) = store.read_bytes(), DAMAGE[change]
    for line in (command, "backup copy.db"):
        refusal = rampdoor(*line.split()).refusal
        assert "is damaged" in refusal and words in refusal
    assert store.read_bytes() == before and not (tmp_path / "copy.db").exists()


def test_a_sound_store_is_not_blamed_for_a_crash(rampdoor, store, monkeypatch):
    monkeypatch.setattr(queries, "all_players", lambda db: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        rampdoor("players")
