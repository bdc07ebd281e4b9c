import json

import pytest

from door.board.names import BBS, TELNET, identify
from door.features.accounts import passwords
from door.features.accounts import queries as accounts
from door.store import games, players, saves
from door.store.database import WriteRefused
from tests.door.store.sample import ANN, BOB, TODAY, YESTERDAY, member, noon, snapshot


@pytest.fixture(autouse=True)
def three_players(sample, monkeypatch):
    monkeypatch.setattr(passwords, "_COST", (16, 1, 1))
    sample.finish(ANN, 100), sample.finish(BOB, 200), sample.finish(sample.account("Dee"), 50)


def test_players_are_listed_by_name(rampdoor, sample):
    sample.do(players.arrive, ANN, 1, noon(TODAY))
    rampdoor("ban", "Bob", "-y")
    listed = [row for row in rampdoor("players").rows if row[:1].isdigit()]
    assert listed == [f"1 Ann bbs 1 {TODAY} 1", "2 Bob bbs 1 2 banned", "3 Dee telnet 1"]
    bob = {"id": 2, "name": "Bob", "kind": "bbs", "games": 1, "last_call": "", "banned": True}
    assert json.loads(rampdoor("players", "--json").out)[1] == bob | {"board": None, "number": "2"}
    sample.finish(identify(BBS, "Zed", board="ABC"), 5)
    assert "4 [ABC]Zed bbs 1 ABC" in rampdoor("players").rows


@pytest.mark.parametrize(
    "command",
    ["merge Ann Bob", "ban Ann", "delete-player Ann", "reset-password Dee", "delete-score 1"],
)
def test_a_destructive_command_asks_first(rampdoor, sample, command):
    sample.turn_to()
    before = sample.store.path.read_bytes()
    for answer in (b"", b"\n", b"no\n", b"\xff\n"):
        result = rampdoor(*command.split(), typed=answer)
        assert "[y/N]" in result.out and "nothing was changed" in result.refusal
    assert sample.store.path.read_bytes() == before
    assert rampdoor(*command.split(), typed=b" Yes\r\n").status == 0
    assert sample.store.path.read_bytes() != before


@pytest.mark.parametrize("spelling", ["dee", "~Dee", "3", "#3"])
def test_a_player_is_chosen_by_name_or_number(rampdoor, spelling):
    assert rampdoor("unban", spelling).out == "Dee may play again.\n"


def test_an_unknown_or_ambiguous_player_is_refused(rampdoor, sample):
    sample.finish(member("Dee"), 5), sample.finish(member("1"), 5)
    assert "there is no player 'Zed'" in rampdoor("unban", "Zed").refusal
    assert "'#3' (Dee, telnet), '#4' (Dee, bbs)" in rampdoor("unban", "Dee").refusal
    assert "several players" in rampdoor("unban", "1").refusal
    assert "the same player" in rampdoor("merge", "Ann", "#1").refusal


def test_a_new_name_reaches_the_bulletin_and_outlasts_the_next_call(rampdoor, sample):
    assert rampdoor("rename", "Ann", " Annie\x1b ").out == "Renamed Ann to Annie.\n"
    assert b"Annie" in sample.bulletin()
    assert sample.do(players.arrive, ANN, 1, 0).ref.name == "Annie"


def test_a_renamed_account_signs_in_by_its_new_name(rampdoor, sample):
    assert "handle at sign-in" in rampdoor("rename", "Dee", "Dora").out
    found = [sample.do(accounts.find, identify(TELNET, name)) for name in ("dee", "dora")]
    assert found[0] is None and found[1].password_hash == "hash"


@pytest.mark.parametrize(
    ("name", "reason"),
    [("", "letter or digit"), ("eve", "merge them"), ("D" * 21, "up to 20"), ("漢", "ordinary")],
)
def test_a_name_that_would_lock_an_account_out_is_refused(rampdoor, sample, name, reason):
    sample.account("Eve")
    assert reason in rampdoor("rename", "Dee", name).refusal


def test_a_merge_joins_games_streaks_and_ways_of_calling(rampdoor, sample):
    sample.finish(BOB, 1, YESTERDAY, daily=True), sample.finish(ANN, 1, daily=True)
    sample.finish(BOB, 7, finished=None)
    for identity, level in (ANN, 2), (BOB, 9):
        sample.do(saves.set_save, identity, "rampcube", {"level": level})
    assert rampdoor("merge", "Bob", "Ann", "-y").status == 0
    assert sample.table() == [("Ann", 200), ("~Dee", 50)] and b"Bob" not in sample.bulletin()
    assert sample.sql("SELECT streak FROM players WHERE name = 'Ann'") == [(2,)]
    assert sample.do(players.arrive, BOB, 2, 0).ref.name == "Ann"
    assert len(sample.do(games.claim_unfinished, ANN, 3, 0)) == 1
    assert sample.do(games.play_status, BOB, "rampcube", TODAY).saved == {"level": 2}


def test_a_merge_into_a_player_deleted_during_the_question_is_refused(
    rampdoor, sample, monkeypatch
):
    deleting = "DELETE FROM players WHERE name = 'Ann'"
    monkeypatch.setattr("door.console.folder.confirm", lambda *_: sample.sql(deleting))
    assert "just been deleted" in rampdoor("merge", "Bob", "Ann").refusal
    assert ("Bob", 200) in sample.table()


def test_a_ban_hides_scores_and_stops_play_until_it_is_lifted(rampdoor, sample):
    rampdoor("ban", "Bob", "-y")
    assert b"Bob" not in sample.bulletin() and sample.do(players.arrive, BOB, 1, 0).banned
    with pytest.raises(WriteRefused, match="banned"):
        sample.do(games.write, BOB, 1, snapshot("new"))
    rampdoor("unban", "Bob")
    assert b"1. Bob" in sample.bulletin()


def test_a_deleted_player_leaves_nothing(rampdoor, sample):
    sample.do(saves.set_save, BOB, "rampcube", {"level": 2})
    assert "Bob (#2, bbs, 1 game)" in rampdoor("delete-player", "Bob", typed=b"y").out
    for table in ("identities", "games", "bests", "saves"):
        assert sample.sql(f"SELECT * FROM {table} WHERE player = 2") == []
    assert b"Bob" not in sample.bulletin()


def test_a_reset_password_is_shown_and_works(rampdoor, sample):
    password = rampdoor("reset-password", "Dee", "-y").out.split()[-1]
    stored = sample.do(accounts.find, identify(TELNET, "Dee")).password_hash
    assert passwords.password_matches(password, stored)
    assert "not a telnet account" in rampdoor("reset-password", "Ann", "-y").refusal


def test_a_change_stands_though_the_bulletins_fail(rampdoor, sample):
    (sample.folder / "bulletins").touch()
    assert "The change is made, but the bulletin" in rampdoor("ban", "Bob", "-y").out
    assert ("Bob", 200) not in sample.table()


@pytest.mark.parametrize(
    ("command", "logged"),
    [
        ("ban Bob -y", "ban Bob (#2, bbs, 1 game)"),
        ("unban Bob", "unban Bob (#2, bbs, 1 game)"),
        ("rename Bob Rob", "rename Bob (#2, bbs, 1 game) to Rob"),
        ("merge Bob Ann -y", "merge Bob (#2, bbs, 1 game) into Ann (#1, bbs, 1 game)"),
        ("delete-player Bob -y", "delete-player Bob (#2, bbs, 1 game)"),
        ("reset-password Dee -y", "reset-password Dee (#3, telnet, 1 game)"),
        ("delete-score 2 -y", f"delete-score 2: Bob, dice, {TODAY}, 200 points"),
        ("backup copy.db", "backup copy.db"),
    ],
)
def test_every_change_is_logged_with_who_made_it(rampdoor, sample, monkeypatch, command, logged):
    monkeypatch.setenv("LOGNAME", "pat")
    (
        rampdoor("players"),
        rampdoor("ban", "Ann", typed=b"n\n"),
        rampdoor("reset-password", "Ann", "-y"),
    )
    assert rampdoor(*command.split()).status == 0
    (line,) = (sample.folder / "rampdoor.log").read_text().splitlines()
    assert line[20:] == f"sysop: user='pat' did='{logged}'"
