import json

from rich.cells import cell_len

from door.board.names import clean_name
from door.store import dailies, games, spool
from door.store.job import Job, JobKind
from tests.door.board.test_names import HOSTILE
from tests.door.store.sample import ANN, BOB, TODAY, YESTERDAY, member, noon, snapshot


def test_the_tables_give_each_players_best_with_its_id(rampdoor, sample):
    sample.finish(ANN, 100), sample.finish(ANN, 300, reach=2)
    sample.finish(sample.account("Dee"), 50, YESTERDAY, daily=True)
    rows = rampdoor("scores").rows
    assert rows.count(f"1 Ann 300 2 {TODAY} 2") == 2
    assert rows.index(f"Dice Rollers - Yesterday's winner, {YESTERDAY}") < rows.index("1 ~Dee 1")
    assert "Rampcube - All time: nobody" in rows and rows[-1].startswith("~ marks")
    assert not any(" 100 " in row for row in rows)


def test_json_lists_each_score_once_best_first(rampdoor, sample):
    (sample.folder / "rampdoor.toml").write_text("bulletin_length = 1")
    sample.finish(ANN, 100), sample.finish(ANN, 300), sample.finish(BOB, 200, daily=True)
    sample.finish(BOB, 900, game="rampcube", reach=4), sample.finish(BOB, 999, finished=None)
    first, *rest = json.loads(rampdoor("scores", "--json").out)
    assert first == {
        "id": 4,
        "game": "rampcube",
        "player": "Bob",
        "player_kind": "bbs",
        "score": 900,
        "level": 4,
        "initials": None,
        "date": TODAY,
        "daily": False,
        "rank": 1,
        "relaxed": False,
    }
    assert [score["score"] for score in rest] == [300, 200]
    everything = json.loads(rampdoor("scores", "--json", "--all").out)
    assert [score["score"] for score in everything] == [900, 300, 200, 100]
    assert f"3 Dice Rollers daily Bob 200 {TODAY}" in rampdoor("scores", "--all").rows


def test_names_stay_text_and_keep_the_columns_in_the_terminal(rampdoor, sample):
    (sample.folder / "rampdoor.toml").write_text("bulletin_length = 100")
    for number, name in enumerate(HOSTILE):
        sample.finish(member(name, str(number)), 777)
    for command, after_name in (["scores", "--all"], " 777 "), (["players"], " bbs "):
        out = rampdoor(*command).out
        assert out.replace("\n", "").isprintable()
        assert all(clean_name(name) in out for name in HOSTILE)
        starts = [line.partition(after_name)[0] for line in out.split("\n") if after_name in line]
        assert len(starts) == len(HOSTILE) and len(set(map(cell_len, starts))) == 1
    assert ":smile:" in rampdoor("scores").out
    assert "Shut [/x] [bold]B out" in rampdoor("ban", "[/x] [bold]B").out


def test_a_game_in_the_spool_is_collected_and_published(rampdoor, sample):
    game = snapshot(score=123, finished=noon(TODAY))
    spool.leave(sample.store, [Job(JobKind.KEEP, games.write, (ANN, 1, game))])
    assert [score["score"] for score in json.loads(rampdoor("scores", "--json").out)] == [123]
    assert b" 123 " in sample.bulletin()


def test_deleting_a_score_brings_back_the_next_best_and_cuts_a_streak(rampdoor, sample):
    sample.finish(ANN, 100)
    best = sample.finish(ANN, 300)
    dailies = [sample.finish(ANN, 5, day, daily=True) for day in ("2026-03-12", YESTERDAY, TODAY)]
    assert "with 300 points? [y/N]" in rampdoor("delete-score", best, typed=b"y\n").out
    assert b" 100 " in sample.bulletin() and b" 300 " not in sample.bulletin()
    rampdoor("delete-score", dailies[1], "--yes")
    assert sample.sql("SELECT streak FROM players") == [(1,)]
    assert f"there is no game {best}" in rampdoor("delete-score", best).refusal


def test_an_attempt_at_a_daily_stays_spent_when_its_score_is_deleted(rampdoor, sample):
    cheat = sample.finish(ANN, 7250, daily=True)
    assert "stays spent" in rampdoor("delete-score", cheat, "-y").out
    assert sample.begin_daily(ANN, snapshot("again", daily=True)) is dailies.Beginning.SPENT
    assert sample.table(TODAY) == []
