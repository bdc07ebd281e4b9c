import json
import os
import shlex
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from door.console import folder
from door.features.backups import nights
from door.features.nightly import chores
from door.features.nightly.chores import do_chores
from door.store.calendar import days_after
from door.store.data_folder import DataFolder
from door.store.database import Store
from tests.door.store.sample import ANN, BOB, TODAY, YESTERDAY, SampleStore, noon

WEEK = [days_after(TODAY, n) for n in range(7)]
NEXT = days_after(TODAY, 7)


@pytest.fixture
def night(rampdoor, monkeypatch, sample):
    sample.finish(ANN, 300, YESTERDAY, daily=True)
    monkeypatch.setattr(os, "fsync", lambda _: None)

    def run(*days):
        for day in days:
            monkeypatch.setattr(folder, "time", lambda day=day: noon(day))
            result = rampdoor("nightly")
        return result

    return run


def days_kept(sample):
    return sorted(path.stem[8:] for path in (sample.folder / "backups").iterdir())


def contents(sample):
    return {path.name: path.read_bytes() for path in (sample.folder / "backups").iterdir()}


def set_up(sample, **settings):
    lines = (f"{key} = {json.dumps(value)}" for key, value in settings.items())
    (sample.folder / "rampdoor.toml").write_text("\n".join(lines))


def test_a_week_of_private_backups_is_kept_and_each_restores(night, sample, rampdoor):
    assert night(*WEEK, NEXT).status == 0
    assert days_kept(sample) == [*WEEK[1:], NEXT]
    last = nights.last_backup(sample.data).path
    assert last.stem.endswith(NEXT) and last.stat().st_mode & 0o777 == 0o600
    assert "1 player and 1 game" in rampdoor("restore", last, "-y").out


def test_repeating_it_changes_no_backup(night, sample):
    night(TODAY)
    before = contents(sample)
    sample.finish(BOB, 5)
    assert night(TODAY).status == 0 and contents(sample) == before


def test_the_setting_says_how_many_and_0_deletes_none(night, sample):
    set_up(sample, backups_kept=2)
    night(*WEEK[:3])
    set_up(sample, backups_kept=0)
    night(WEEK[3])
    assert days_kept(sample) == WEEK[1:3]


def test_the_sysops_own_files_stay(night, sample, rampdoor):
    set_up(sample, backups_kept=1)
    night(TODAY)
    place = sample.folder / "backups"
    shutil.copy(place / f"nightly-{TODAY}.zip", place / f"nightly-{TODAY} keep.zip")
    rampdoor("backup", place / f"nightly-{WEEK[1]}.zip"), rampdoor("backup", place)
    (place / "nightly-2020-01-01.zip").write_text("notes")
    theirs = contents(sample)
    del theirs[f"nightly-{TODAY}.zip"]
    night(*WEEK[1:3])
    kept = contents(sample)
    assert kept.pop(f"nightly-{WEEK[2]}.zip") and kept == theirs


def test_a_damaged_store_pushes_out_nothing(night, sample):
    night(*WEEK)
    before = contents(sample)
    sample.sql("UPDATE games SET relaxed = 7")
    result = night(NEXT)
    assert result.status == 1 and "the backup failed" in result.err and contents(sample) == before
    assert "the backup failed" in (sample.folder / "rampdoor.log").read_text()


def test_a_full_disk_pushes_out_nothing_and_stops_no_other_chore(night, sample, monkeypatch):
    night(*WEEK)
    before = contents(sample)

    def fill(_, draft):
        draft.write_bytes(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Store, "vacuum_into", fill)
    result = night(NEXT)
    assert "No space" in result.refusal and "Wrote 8 bulletins" in result.out
    assert contents(sample) == before


@pytest.mark.parametrize("how", ["deleted", "cleared"])
def test_an_emptied_store_pushes_out_nothing(night, sample, rampdoor, how):
    set_up(sample, backups_kept=2)
    night(*WEEK[:2])
    if how == "cleared":
        rampdoor("delete-player", "Ann", "-y")
    else:
        sample.store.path.unlink()
        with closing(SampleStore(sample.folder).store):
            pass
    night(*WEEK[2:])
    assert days_kept(sample) == [*WEEK[:2], *WEEK[-2:]]


@pytest.mark.parametrize("wrong", ["2001-01-01", "2037-01-01"])
def test_a_wrong_clock_pushes_out_nothing_and_its_backup_goes_in_its_turn(night, sample, wrong):
    set_up(sample, backups_kept=2)
    night(*WEEK[:2], wrong, WEEK[1], wrong)
    assert days_kept(sample) == sorted([*WEEK[:2], wrong])
    night(*WEEK[2:4])
    assert days_kept(sample) == WEEK[2:4]


def test_no_store_is_made_in_a_mistyped_folder(rampdoor, tmp_path):
    assert "nothing to look after" in rampdoor("nightly", "--data", tmp_path / "typo").refusal
    assert not (tmp_path / "typo").exists()


@pytest.fixture
def poster(sample):
    """Sets a digest_command that adds its input to a file, and then runs this code."""
    posts = sample.folder / "posts"
    posts.touch()

    def use(then="", **more):
        code = f"import sys; open({str(posts)!r}, 'a').write(sys.stdin.read()); {then}"
        set_up(sample, digest_command=shlex.join([sys.executable, "-c", code]), **more)
        return lambda: posts.read_text().count("Ann takes")

    return use


def test_a_digest_is_posted_once_even_after_a_restore(night, sample, poster, rampdoor):
    posts = poster(digest_area="general", digest_to="Boss")
    night(TODAY, TODAY)
    rampdoor("restore", nights.last_backup(sample.data).path, "-y")
    assert "posted already" in night(TODAY).out and posts() == 1
    message = json.loads((sample.folder / "digest.json").read_text())
    assert (message["areaTag"], message["to"]) == ("general", "Boss")
    assert YESTERDAY in message["subject"] and "Ann takes" in message["body"]
    assert "was quiet" in night(WEEK[1]).out


def test_a_posting_that_failed_is_tried_again(night, poster):
    poster("sys.exit('no such area')")
    assert "no such area" in night(TODAY).refusal
    posts = poster()
    assert night(TODAY, TODAY).status == 0 and posts() == 2


@pytest.mark.parametrize(("timeouts", "posted"), [(2, 1), (3, 0)])
def test_a_posting_that_runs_out_of_time_gets_three_tries(
    night, poster, monkeypatch, timeouts, posted
):
    def hang(*_, **__):
        raise chores.TimedOut("it ran out of time")

    posts = poster()
    with monkeypatch.context() as patch:
        patch.setattr(chores, "run_program", hang)
        for _ in range(timeouts):
            assert "out of time" in night(TODAY).refusal
    assert night(TODAY, TODAY).status == 0 and posts() == posted


def test_processes_that_run_at_once_make_one_backup_and_one_post(night, sample, poster):
    posts = poster()

    def run(_):
        data = DataFolder(sample.folder)
        with closing(data.store):
            return do_chores(data, lambda: noon(TODAY), lambda _: None)

    with ThreadPoolExecutor() as pool:
        assert not any([*pool.map(run, range(4))])
    assert posts() == 1 and days_kept(sample) == [TODAY]


def test_clearing_keeps_players_and_spent_attempts_and_can_be_undone(night, sample, rampdoor):
    sample.finish(BOB, 50), sample.finish(BOB, 9, finished=None)
    assert "nothing was changed" in rampdoor("clear-scores").refusal
    kept = rampdoor("clear-scores", "-y").out.split()[-1]
    assert sample.table() == sample.table(YESTERDAY) == [] and b"Bob" not in sample.bulletin()
    assert sample.sql("SELECT count(*) FROM players") == [(2,)]
    assert sample.sql("SELECT score FROM games") == [(9,)]
    assert sample.sql("SELECT day, completed FROM attempts") == [(YESTERDAY, 0)]
    assert rampdoor("check").status == 0
    rampdoor("restore", kept, "-y")
    assert sample.table() == [("Bob", 50)]
