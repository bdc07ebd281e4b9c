"""A small store of every released format, in released/. They are never edited: add another."""

import shutil
from pathlib import Path

import pytest

from door.board.names import BBS, LOCAL, TELNET, identify
from door.board.options import Options
from door.cli.main import main
from door.features.accounts import queries as accounts
from door.features.accounts.passwords import password_matches
from door.features.tables import queries as tables
from door.store import games, players, spool
from door.store.schema import MIGRATIONS
from tests.door.store.sample import TODAY, YESTERDAY, SampleStore, member

RELEASED = sorted(Path(__file__).with_name("released").glob("*.db"))
MEMBER = member("Test Member", "7")


def test_every_earlier_format_has_a_fixture():
    versions = {path.name: int.from_bytes(path.read_bytes()[60:64], "big") for path in RELEASED}
    assert versions == {f"version-{n}.db": n for n in range(1, len(MIGRATIONS))}


@pytest.fixture(params=RELEASED, ids=lambda path: path.stem)
def released(request, tmp_path):
    shutil.copyfile(request.param, tmp_path / "rampdoor.db")
    sample = SampleStore(tmp_path)
    yield sample
    sample.store.close()


def test_it_opens_in_the_format_of_a_new_store(released, sample):
    def schema(store):
        rows = store.sql("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY name")
        return [sql.split() for (sql,) in rows]

    assert schema(released) == schema(sample)
    assert released.sql("PRAGMA integrity_check") == [("ok",)]
    assert released.sql("PRAGMA foreign_key_check") == []


def test_its_players_are_whole(released):
    assert released.do(players.look_up, MEMBER).options == Options(True, True, False, "utf-8")
    assert released.do(players.look_up, member("Test Banned", "8")).banned
    assert released.do(players.find, identify(BBS, "Test Visitor", board="ABC"))
    assert released.do(players.find, identify(LOCAL, "Test Sysop"))
    stored = released.do(accounts.find, identify(TELNET, "Test Account")).password_hash
    assert password_matches("not-a-real-password", stored)


def test_its_tables_are_whole(released):
    month = [("[ABC]Test Visitor", 1490), ("~Test Account", 1210)]
    assert released.table() == [("Test Member", 1580), *month]
    assert released.table("2026-03") == month
    assert released.table(YESTERDAY) == [("Test Member", 1670)]
    assert released.table(TODAY, "rampcube") == [("~Test Account", 50)]
    assert released.do(tables.streaks, TODAY, 10) == [("Test Member", 2), ("~Test Account", 1)]
    released.publish()
    assert b"XYZ     943" in released.bulletin()


def test_what_it_left_in_the_spool_is_collected(released):
    identity = '["bbs", "", "7", "test member", "Test Member", false]'
    game = '["left", "rampcube", false, "2026-03-14", "", 4000, 5, 1773489600.0]'
    writes = [
        f'["game", {identity}, 1, {game}]',
        '["initials", "left", "TM"]',
        f'["save", {identity}, "rampcube", {{"level": 5, "total": 3500, "rounds": 1}}]',
        f'["options", {identity}, [false, true, false, "ascii"]]',
    ]
    (released.folder / "unsaved").mkdir()
    for place, write in enumerate(writes):
        (released.folder / "unsaved" / f"{place}.json").write_text(write)
    assert spool.collect(released.store)
    assert released.sql("SELECT score, initials FROM games WHERE token = 'left'") == [(4000, "TM")]
    assert released.do(games.play_status, MEMBER, "rampcube", TODAY).saved["total"] == 3500
    assert released.do(players.look_up, MEMBER).options == Options(marks=True, encoding="ascii")


def test_its_games_can_be_resumed_and_verified(released, capsys):
    waiting = released.do(games.claim_unfinished, MEMBER, 2, 0)
    assert {snapshot.game for snapshot, ours, _ in waiting if ours} == {"dice", "rampcube"}
    assert released.do(games.play_status, MEMBER, "rampcube", TODAY).saved["total"] == 750
    assert main(["verify", "--data", str(released.folder)]) == 0
    assert "Checked 10 games: 0 wrong" in capsys.readouterr().out
