import json
import os
import random
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from door.board.settings_file import read_settings
from door.features.backups import restore
from door.features.backups.nights import last_backup
from door.features.league import membership
from door.store import games, players, spool
from door.store.data_folder import DataFolder
from door.store.database import StoreUnusable
from door.store.job import Job, JobKind
from tests.door.setups import seed_rolling
from tests.door.store.sample import ANN, BOB, CY, TODAY, noon, snapshot
from tests.door.store.test_database import DAMAGE
from tests.door.store.test_released import RELEASED


@pytest.fixture
def later(rampdoor, sample):
    """Ann's game is in n.db and n.zip. Bob's came afterwards."""
    (sample.folder / "rampdoor.toml").write_text('board_name = "Before"')
    (sample.folder / "rampdoor.toml").chmod(0o640)
    sample.finish(ANN, 100)
    rampdoor("backup", "n.db"), rampdoor("backup", "n.zip")
    sample.finish(BOB, 200)
    sample.publish()
    return sample


def names(rampdoor):
    return [row["player"] for row in json.loads(rampdoor("scores", "--all", "--json").out)]


def kept_files(sample):
    return sorted((sample.folder / "backups").iterdir())


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("name", ["n.db", "n.zip"])
def test_it_goes_into_the_live_file_and_can_be_undone(rampdoor, later, name):
    inode = later.store.path.stat().st_ino
    assert "1 player and 1 game" in rampdoor("restore", name, typed=b"y\n").out
    assert later.table() == [("Ann", 100)] and later.store.path.stat().st_ino == inode
    assert b"Ann" in later.bulletin() and b"Bob" not in later.bulletin()
    (kept,) = kept_files(later)
    assert kept.stat().st_mode & 0o077 == 0
    assert f"restore {name}, keeping {kept}" in (later.folder / "rampdoor.log").read_text()
    assert rampdoor("restore", kept, "-y").status == 0
    assert names(rampdoor) == ["Bob", "Ann"] and len(kept_files(later)) == 2


def test_it_asks_first(rampdoor, later):
    before = contents(later.folder)
    assert "nothing was changed" in rampdoor("restore", "n.zip").refusal
    assert contents(later.folder) == before


def test_a_zip_mends_broken_settings_and_keeps_them(rampdoor, later):
    (settings := later.folder / "rampdoor.toml").write_text("board_name = = =")
    assert rampdoor("restore", "n.zip", "-y").status == 0
    assert b"Before" in later.bulletin() and settings.stat().st_mode & 0o777 == 0o640
    with ZipFile(*kept_files(later)) as kept:
        assert kept.read("rampdoor.toml") == b"board_name = = ="


def test_only_our_own_files_come_out_of_a_zip(rampdoor, later, tmp_path):
    with ZipFile("n.zip", "a") as archive:
        for name in ("../up.ans", "in/side.ans", "notes.txt", "Title.ANS", "ssh_host_rsa_key"):
            archive.writestr(name, "x")
    rampdoor("restore", "n.zip", "-y", "--data", "new/data")
    found = {path.name for path in (tmp_path / "new").rglob("*")}
    assert found >= {"Title.ANS", "ssh_host_rsa_key"}
    assert not found & {"up.ans", "side.ans", "notes.txt"}
    assert (tmp_path / "new/data/ssh_host_rsa_key").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_store_is_kept_and_a_node_that_met_the_damage_goes_on(rampdoor, later, damage):
    later.store.close()
    later.store.path.write_bytes(damaged := DAMAGE[damage](later.store.path.read_bytes()))
    with pytest.raises(StoreUnusable):
        later.table()
    assert rampdoor("restore", "n.db", "-y").status == 0
    later.finish(CY, 50)
    assert later.table() == [("Ann", 100), ("Cy", 50)] and rampdoor("check").status == 0
    # SQLite gives a copy its own counters, in the first 100 bytes.
    assert b"".join(map(Path.read_bytes, kept_files(later)))[100:] == damaged[100:]


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_missing_store_is_made(rampdoor, later, lose):
    lose(later.store.path)
    assert "replaced" not in rampdoor("restore", "n.db", "-y").out
    assert names(rampdoor) == ["Ann"] and later.store.path.stat().st_mode & 0o007 == 0


def _changed(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(statement)

    return change


def _zip_without_a_store(path):
    with ZipFile(path, "w") as archive:
        archive.writestr("rampdoor.toml", "")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (Path.unlink, "No such file"),
        (lambda path: (path.unlink(), path.mkdir()), "not an ordinary file"),
        (lambda path: (path.unlink(), path.symlink_to("data/rampdoor.db")), "the store itself"),
        (lambda path: path.write_bytes(b""), "not a backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
        (lambda path: path.write_bytes(Path("n.zip").read_bytes()[:-99]), "cannot be unpacked"),
        (lambda path: Path("n.db-journal").write_text("x"), "mid-write"),
        (_zip_without_a_store, "not a backup"),
        (_changed("PRAGMA application_id = 7"), "not a backup"),
        (_changed("PRAGMA user_version = 99"), "newer release"),
        (_changed("UPDATE games SET score = 'x'"), "games.score"),
    ],
)
def test_what_is_not_a_sound_backup_changes_nothing(rampdoor, later, spoil, words):
    spoil(Path("n.db"))
    before = contents(later.folder)
    refusal = rampdoor("restore", "n.db", "-y").refusal
    assert "cannot restore n.db" in refusal and words in refusal
    assert contents(later.folder) == before


@pytest.mark.parametrize("name", ["n.db", "n.zip"])
def test_a_backup_with_changed_bytes_is_refused_or_leaves_a_sound_store(rampdoor, later, name):
    chance, whole = random.Random(1), Path(name).read_bytes()
    for _ in range(15):
        spoiled = bytearray(whole)
        for place in chance.sample(range(min(len(whole), 12_000)), 3):
            spoiled[place] = chance.randrange(256)
        Path(name).write_bytes(spoiled)
        result = rampdoor("restore", name, "-y")
        assert result.status == 0 or "cannot restore" in result.refusal
        assert "Ann" in names(rampdoor)


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_backup_in_an_earlier_format_is_converted_for_the_running_nodes(rampdoor, later, path):
    before = path.read_bytes()
    assert rampdoor("restore", path, "-y").status == 0
    assert later.table()[0] == ("Test Member", 1580) and path.read_bytes() == before
    assert rampdoor("verify").status == 0


def test_no_id_is_given_out_again(rampdoor, later):
    rampdoor("restore", "n.db", "-y")
    assert later.finish(CY, 50) == 3
    assert later.sql("SELECT id, name FROM players") == [(1, "Ann"), (3, "Cy")]


def test_spooled_writes_go_into_the_restored_store(rampdoor, later):
    game = snapshot("waiting", 300, finished=noon(TODAY))
    spool.leave(later.store, [Job(JobKind.KEEP, games.write, (CY, 1, game))])
    rampdoor("restore", "n.db", "-y")
    assert later.table() == [("Cy", 300), ("Ann", 100)]


def test_a_spooled_game_whose_player_the_backup_lacks_is_on_record(rampdoor, later):
    bob, game = later.do(players.look_up, BOB).ref, snapshot("waiting", 300, finished=noon(TODAY))
    spool.leave(later.store, [Job(JobKind.KEEP, games.write, (bob, 1, game))])
    rampdoor("restore", "n.db", "-y")
    log = (later.folder / "rampdoor.log").read_text()
    assert "(Bob's game of dice with 300 points) was refused" in log


def test_no_write_can_fall_between_keeping_and_replacing(rampdoor, later, monkeypatch):
    carry, tried = restore._carry_ids_over, []

    def write_meanwhile(*arguments):
        with (
            closing(sqlite3.connect(later.store.path, timeout=0)) as other,
            pytest.raises(sqlite3.OperationalError, match="locked"),
        ):
            other.execute("DELETE FROM games")
        tried.append(carry(*arguments))

    monkeypatch.setattr(restore, "_carry_ids_over", write_meanwhile)
    assert rampdoor("restore", "n.db", "-y").status == 0 and tried


@pytest.mark.parametrize("name", ["n.db", "n.zip"])
def test_a_store_that_stays_locked_is_not_replaced(rampdoor, later, monkeypatch, name):
    monkeypatch.setattr(restore, "LOCK_WAIT_SECONDS", 0)
    (settings := later.folder / "rampdoor.toml").write_text("guests = false")
    with later.locked():
        assert "locked" in rampdoor("restore", name, "-y").refusal
    assert names(rampdoor) == ["Bob", "Ann"] and settings.read_text() == "guests = false"
    assert kept_files(later) == []


def test_a_game_in_play_ends_whole_in_the_restored_store(rampdoor, board, tmp_path_factory):
    data, backup = ("--data", board.data.path), tmp_path_factory.mktemp("backups") / "n.db"
    caller = board.at_menu(seed=seed_rolling(9, 7))
    rampdoor("backup", backup, *data)
    caller.type("d\r 9\r")
    assert rampdoor("restore", backup, "-y", *data).status == 0
    assert board.sql("SELECT * FROM games") == []
    caller.type(" 7\rqy")
    assert [score.score for score in board.scores()] == [160]
    assert rampdoor("verify", *data).status == 0


def test_bans_passwords_and_forgotten_keys_are_carried_over(rampdoor, later):
    later.account("Dee", "old")
    for key in ("kept", "forgotten"):
        later.sql("INSERT INTO ssh_keys VALUES (?, 3, 1, '')", key)
    rampdoor("backup", "m.db"), rampdoor("ban", "Ann", "--yes")
    later.sql("UPDATE identities SET password = 'new' WHERE player = 3")
    later.sql("DELETE FROM ssh_keys WHERE fingerprint = 'forgotten'")
    assert "1 ban, 1 new password, 1 forgotten key" in rampdoor("restore", "m.db", "-y").out
    assert later.table() == [("Bob", 200)]
    assert later.sql("SELECT password FROM identities WHERE player = 3") == [("new",)]
    assert later.sql("SELECT fingerprint FROM ssh_keys") == [("kept",)]


@pytest.mark.parametrize(
    "change", ["players SET last_call = -1", "players SET token = 5", "meta SET value = 'other'"]
)
def test_nothing_is_carried_from_an_older_store_or_a_stranger(rampdoor, later, change):
    rampdoor("ban", "Ann", "--yes")
    later.sql(f"UPDATE {change}" + " WHERE key = 'secret'" * change.startswith("meta"))
    assert "Carried" not in rampdoor("restore", "n.db", "-y").out
    assert later.table() == [("Ann", 100)]


def test_a_killed_restores_folder_is_cleared_once_it_is_old(rampdoor, later):
    for command in (["restore", "n.db", "-y"], ["nightly"]):
        for name in ("old", "new"):
            (later.folder / f".restoring-{name}" / "inside").mkdir(parents=True, exist_ok=True)
        os.utime(later.folder / ".restoring-old", (0, 0))
        os.utime(later.folder / ".restoring-new", (time.time(), time.time()))
        rampdoor(*command)
        assert [path.name for path in later.folder.glob(".restoring-*")] == [".restoring-new"]


@pytest.mark.parametrize("begun_first", [True, False])
@pytest.mark.parametrize("finished", [True, False])
def test_it_gives_no_second_attempt(rampdoor, board, tmp_path_factory, begun_first, finished):
    data, backup = ("--data", board.data.path), tmp_path_factory.mktemp("backups") / "n.db"
    caller = board.at_menu()
    caller.type("td\r" * begun_first)
    rampdoor("backup", backup, *data)
    caller.type("td\r" * (not begun_first)).type(" " + "qy" * finished)
    assert "1 daily attempt" in rampdoor("restore", backup, "-y", *data).out
    if not finished:
        caller.type("qy")
    assert board.sql("SELECT daily, finished > 0 FROM games") == [(1, 1)]
    assert "had today's attempt" in board.call(game="dice", daily=True).text
    assert rampdoor("verify", *data).status == 0


def test_a_newer_player_keeps_their_ban_and_their_daily(rampdoor, board, tmp_path_factory):
    data, backup = ("--data", board.data.path), tmp_path_factory.mktemp("backups") / "n.db"
    rampdoor("backup", backup, *data)
    board.at_menu("Ann").type("td\r").play_dice().exit()
    for name in ("Bob", "Cy"):
        board.at_menu(name).exit()
    rampdoor("ban", "Bob", "-y", *data)
    before = board.scores()
    assert "2 newer players" in rampdoor("restore", backup, "-y", *data).out
    assert board.sql("SELECT name, banned FROM players") == [("Ann", 0), ("Bob", 1)]
    assert board.scores() == before and before[0].rank == 1
    assert rampdoor("verify", *data).status == 0


def test_a_zip_keeps_later_address_bans_and_secrets_and_says_what_goes_back(rampdoor, sample):
    settings = sample.folder / "rampdoor.toml"
    board = '[[boards]]\ntag = "A"\naddresses = ["192.0.2.1"]\nsecret = "{}"  # Ask Al.\n'
    settings.write_text(f"guests = false\n{board.format('leaked')}")
    rampdoor("backup", "n.zip")
    settings.write_text(f'banned_addresses = ["192.0.2.7"]\n{board.format("fresh")}')
    assert "go back to what it holds: guests." in rampdoor("restore", "n.zip", "-y").out
    restored = read_settings(settings)
    assert (restored.guests, restored.banned_addresses) == (False, ("192.0.2.7",))
    assert restored.boards[0].secret == "fresh" and "# Ask Al." in settings.read_text()


def test_another_stores_backup_is_called_so(rampdoor, later):
    assert "not a backup of the store" not in rampdoor("restore", "n.db").out
    later.sql("UPDATE meta SET value = 'other' WHERE key = 'secret'")
    assert "not a backup of the store" in rampdoor("restore", "n.db").out


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_lost_store_is_not_taken_for_a_new_board(rampdoor, later, lose):
    rampdoor("nightly")
    later.store.close()
    lose(later.store.path)
    for _ in range(2):
        result = rampdoor("check")
        assert result.status == 1 and "rampdoor restore puts one back" in result.out
    rampdoor("bulletins")
    assert "fault: A new store has been begun" in (later.folder / "rampdoor.log").read_text()
    assert last_backup(DataFolder(later.folder)) is None


@pytest.mark.parametrize(
    ("folder", "store", "backups"), [(0o770, 0o660, 0o660), (0o755, 0o640, 0o600)]
)
def test_those_who_share_the_store_can_read_its_backups(rampdoor, later, folder, store, backups):
    later.folder.chmod(folder), later.store.path.chmod(store)
    for command in ("nightly", "clear-scores -y", "restore n.db -y", "restore n.zip -y"):
        assert rampdoor(*command.split()).status == 0
    assert [path.stat().st_mode & 0o777 for path in kept_files(later)] == [backups] * 4


def test_a_renamed_account_keeps_its_new_password(rampdoor, sample):
    sample.account("Bob", "old")
    rampdoor("backup", "n.db"), rampdoor("reset-password", "Bob", "-y")
    rampdoor("rename", "Bob", "Robert")
    ((new,),) = sample.sql("SELECT password FROM identities")
    rampdoor("restore", "n.db", "-y")
    assert sample.sql("SELECT key, password FROM identities") == [("bob", new)]


@pytest.mark.parametrize("merge", [("Old", "Neo"), ("Neo", "Old")])
def test_a_later_merge_loses_no_daily_and_gives_no_attempt(
    rampdoor, board, tmp_path_factory, merge
):
    data, backup = ("--data", board.data.path), tmp_path_factory.mktemp("backups") / "n.db"
    board.at_menu("Old").exit()
    rampdoor("backup", backup, *data)
    board.at_menu("Neo").type("td\r").play_dice().exit()
    rampdoor("merge", *merge, "-y", *data)
    (before,) = board.scores()
    rampdoor("restore", backup, "-y", *data)
    assert [(each.score, each.rank) for each in board.scores()] == [(before.score, 1)]
    for name in merge:
        assert "had today's attempt" in board.call(name, game="dice", daily=True).text


def test_it_says_what_it_does_to_a_league_and_keeps_a_new_secret(rampdoor, later):
    later.do(membership.begin, "A", "http://127.0.0.1:1/", "old")
    assert "takes the board out of its league" in rampdoor("restore", "n.db").out
    rampdoor("backup", "member.db")
    later.sql("UPDATE league SET secret = 'new'")
    assert "Restoring it" not in rampdoor("restore", "member.db").out
    rampdoor("restore", "member.db", "-y")
    assert later.sql("SELECT secret FROM league") == [("new",)]
