import json

import pytest

from door.console import folder
from door.store import seasons
from tests.door.store.sample import ANN, BOB, CY, TODAY, YESTERDAY, noon


@pytest.fixture
def on_day(rampdoor, monkeypatch):
    """Runs `rampdoor season` an hour before that day's sample games."""

    def run(day, *words, **more):
        monkeypatch.setattr(folder, "time", lambda: noon(day) - 3600)
        return rampdoor("season", *words, **more)

    return run


def test_a_season_holds_the_ranked_games_that_end_while_it_runs(on_day, sample):
    sample.finish(ANN, 900, "2026-03-01")
    assert on_day(YESTERDAY, "Spring").status == 0
    sample.finish(ANN, 100, YESTERDAY), sample.finish(BOB, 0, YESTERDAY)
    sample.finish(CY, 500, YESTERDAY, daily=True), sample.finish(CY, 500, YESTERDAY, relaxed=True)
    assert "Dice Rollers: won by Ann, with 100 points" in on_day(TODAY, "Summer", "-y").out
    sample.finish(ANN, 200)
    sample.finish(BOB, 50, YESTERDAY)  # This one waited in the spool.
    assert sample.table("season 1") == [("Ann", 100), ("Bob", 50)]
    assert sample.table("season 2") == [("Ann", 200)]
    assert sample.table() == [("Ann", 900), ("Bob", 50)]


@pytest.mark.parametrize("first_to_look", ["a game", "a command"])
def test_plans_take_effect_at_midnight_whoever_looks_first(on_day, sample, first_to_look):
    on_day("2026-02-01", "Spring", "--on", "2026-02-10")
    on_day("2026-02-01", "Summer", "--on", "2026-02-20")
    assert '"Summer" closes at the end' in on_day("2026-02-01", "--end", "--on", "2026-02-25").out
    for score, day in enumerate(("09", "10", "19", "20", "25", "26"), 1):
        if first_to_look == "a command":
            on_day(f"2026-02-{day}")
        sample.finish(ANN, score, f"2026-02-{day}")
    assert (sample.table("season 1"), sample.table("season 2")) == ([("Ann", 3)], [("Ann", 5)])
    assert {"Spring 2026-02-10 2026-02-19", "Summer 2026-02-20 2026-02-25"} < {*on_day(TODAY).rows}


def test_plans_are_listed_and_cancelled(on_day, sample):
    on_day(TODAY, "Spring", "--on", "2026-04-01"), on_day(TODAY, "--end", "--on", "2026-05-31")
    assert '2 "Spring" closes at the end of 2026-05-31' in on_day(TODAY).rows
    assert "nothing was changed" in on_day(TODAY, "--cancel", 1).refusal
    assert on_day(TODAY, "--cancel", 1, "-y").status == 0
    assert "no plan 2" in on_day(TODAY, "--cancel", 2, "-y").refusal
    assert "There has been no season" in on_day("2026-06-01").out


@pytest.mark.parametrize("next_season", [["-y"], ["--on", "2026-04-01"]])
def test_one_seasons_last_day_never_closes_another(on_day, sample, next_season):
    on_day(TODAY, "Spring")
    on_day(TODAY, "--end", "--on", "2026-04-30"), on_day(TODAY, "--end", "--on", "2026-05-31")
    assert [str(plan.day) for plan in sample.do(seasons.plans)] == ["2026-05-31"]
    on_day(TODAY, "Summer", *next_season)
    on_day("2026-06-02")
    assert sample.do(seasons.running).name == "Summer"


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["A", "--on", YESTERDAY], "is over"),
        (["A", "--on", TODAY], "has begun"),
        (["A", "--on", "9999-12-31"], "years away"),
        (["A", "--on", "2027-02-30"], "not a date"),
        (["A", "--on", "01/02/2027"], "not a date"),
        (["--on", "2027-02-01"], "needs the name"),
        (["--end", "--on", "2027-02-01"], "no season will be running"),
    ],
)
def test_a_bad_plan_is_refused(on_day, sample, words, reason):
    assert reason in on_day(TODAY, *words).refusal
    assert sample.do(seasons.plans) == []


def test_closing_asks_first(on_day, sample):
    assert "no season is running" in on_day(TODAY, "--end").refusal
    on_day(YESTERDAY, "Spring")
    assert "nothing was changed" in on_day(TODAY, "Summer").refusal
    assert "nothing was changed" in on_day(TODAY, "--end", typed=b"n\n").refusal
    assert f"Spring {YESTERDAY} running" in on_day(TODAY).rows
    on_day(TODAY, "--end", typed=b"y\n")
    assert f"Spring {YESTERDAY} {TODAY}" in on_day(TODAY).rows
    assert sample.do(seasons.running) is None


def test_a_season_opened_while_the_sysop_was_asked_is_not_closed(on_day, sample, monkeypatch):
    on_day(YESTERDAY, "Spring")
    monkeypatch.setattr(
        "door.console.folder.confirm", lambda *_: sample.do(seasons.open_new, "Other", 1e9)
    )
    assert "just changed" in on_day(TODAY, "--end").refusal
    assert sample.do(seasons.running).name == "Other"


@pytest.mark.parametrize(
    ("words", "reason"),
    [([""], "letter"), (["\x1b "], "letter"), (["x" * 31], "up to 30"), (["A", "--end"], "both")],
)
def test_a_bad_name_is_refused(on_day, sample, words, reason):
    assert reason in on_day(TODAY, *words).refusal
    assert sample.do(seasons.every_season) == []


def test_a_deleted_score_or_a_merge_corrects_a_closed_season(rampdoor, on_day, sample):
    sample.finish(ANN, 800, "2026-03-01")
    on_day(YESTERDAY, "Spring")
    sample.finish(ANN, 100, YESTERDAY), sample.finish(BOB, 200, YESTERDAY)
    cheat = sample.finish(ANN, 900, YESTERDAY)
    on_day(TODAY, "--end", "-y")
    sample.finish(ANN, 700)
    rampdoor("delete-score", cheat, "-y")
    assert sample.table("season 1") == [("Bob", 200), ("Ann", 100)]
    rampdoor("merge", "Bob", "Ann", "-y")
    assert sample.table("season 1") == [("Ann", 200)]


def test_scores_puts_a_running_season_first(rampdoor, on_day, sample):
    sample.finish(ANN, 900, "2026-03-01")
    on_day(TODAY, "[b]Cup\x1b[2J")
    sample.finish(ANN, 100)
    rows = rampdoor("scores").rows
    assert rows[0] == "Dice Rollers - Season: [b]Cup[2J" and rows[3].startswith("1 Ann 100")
    listed = json.loads(rampdoor("scores", "--json").out)
    assert [(score["score"], score["rank"]) for score in listed] == [(900, 1), (100, 1)]
    on_day(TODAY, "--end", "-y")
    assert rampdoor("scores").rows[0] == "Dice Rollers - All time"


def test_scores_shows_one_month(rampdoor, sample):
    sample.finish(CY, 900), sample.finish(ANN, 300, "2026-02-01")
    sample.finish(BOB, 300, "2026-02-28"), sample.finish(BOB, 20, "2026-02-28")
    sample.finish(CY, 50, "2026-02-10", daily=True)
    rows = rampdoor("scores", "--month", "2026-02").rows
    assert "1 Bob 300 0 2026-02-28 3" in rows and "1 Cy 10 1 1" in rows
    assert not any("900" in row for row in rows)

    def places(*more):
        listed = json.loads(rampdoor("scores", "--month", "2026-02", "--json", *more).out)
        return [(score["score"], score["rank"]) for score in listed]

    assert places() == [(300, 1), (300, 1)]
    assert places("--all") == [(300, 1), (300, 1), (50, 1), (20, None)]


@pytest.mark.parametrize("month", ["2026-13", "2026-3", "March", "2026-03-01", "2026-03\n", ""])
def test_a_bad_month_is_explained(rampdoor, capsys, month):
    with pytest.raises(SystemExit):
        rampdoor("scores", "--month", month)
    assert "is not a month; write it as YYYY-MM" in capsys.readouterr().err
