import random
from collections import Counter

from door.features.champions.standing import read_standing, standing_winners
from tests.door.store.sample import ANN, BOB, CY, TODAY, member

MARCH = "2026-03"


def standing(sample, month=MARCH, length=10):
    return [entry[:3] for entry in sample.do(read_standing, month, length).entries]


def crowd_plays(sample, day, scores):
    for number, score in enumerate(scores):
        sample.finish(member(f"{day} {number}"), score, day, daily=True)


def test_places_earn_points_and_ties_share_them(sample):
    crowd_plays(sample, TODAY, [90, 80, 80, 70, 60, 60, 50, 0])
    ranks_and_points = [(rank, points) for rank, _, points in standing(sample)]
    assert ranks_and_points == [(1, 10), (2, 7), (2, 7), (4, 4), (5, 3), (5, 3), (7, 2)]


def test_coming_last_every_day_beats_one_lucky_game(sample):
    for day in (f"{MARCH}-0{n}" for n in range(1, 7)):
        crowd_plays(sample, day, [90, 80, 70, 60, 50])
        sample.finish(ANN, 10, day, daily=True)
    sample.finish(BOB, 7250, daily=True)
    assert [entry[1:] for entry in sample.do(standing_winners, MARCH)] == [("Ann", 12, 6, 0)]


def test_only_that_months_ranked_dailies_count(sample):
    sample.finish(ANN, 100), sample.finish(ANN, 100, daily=True, relaxed=True)
    sample.finish(ANN, 100, "2026-03-02", daily=True, finished=None)
    sample.finish(BOB, 100, "2026-02-28", daily=True)
    sample.finish(CY, 100, "2026-03-31", daily=True)
    sample.finish(CY, 100, "2026-03-01", daily=True, game="rampcube")
    assert standing(sample) == [(1, "Cy", 20)]


def test_a_ban_a_deleted_score_and_a_merge_correct_it(rampdoor, sample):
    cheat = sample.finish(ANN, 300, daily=True)
    sample.finish(BOB, 200, daily=True), sample.finish(CY, 100, daily=True)
    sample.finish(CY, 100, "2026-03-01", daily=True)
    rampdoor("ban", "Ann", "-y")
    assert standing(sample) == [(1, "Cy", 17), (2, "Bob", 10)]
    rampdoor("unban", "Ann")
    assert standing(sample) == [(1, "Cy", 15), (2, "Ann", 10), (3, "Bob", 7)]
    rampdoor("delete-score", cheat, "-y")
    assert standing(sample) == [(1, "Cy", 17), (2, "Bob", 10)]
    rampdoor("merge", "Cy", "Bob", "-y")
    assert standing(sample) == [(1, "Bob", 20)]
    rampdoor("delete-player", "Bob", "-y")
    assert standing(sample) == []


def test_a_short_table_agrees_with_counting_every_game(sample):
    chance, expected = random.Random(1), Counter()
    for day in (f"{MARCH}-{n:02}" for n in range(1, 13)):
        scores = {f"P{n}": chance.randrange(1, 30) for n in chance.sample(range(40), 25)}
        for name, score in scores.items():
            sample.finish(member(name), score, day, daily=True)
            above = sum(other > score for other in scores.values())
            expected[name] += {0: 10, 1: 7, 2: 5, 3: 4, 4: 3}.get(above, 2)
    found = standing(sample)
    assert [points for _, _, points in found] == [n for _, n in expected.most_common(10)]
    assert all(expected[name] == points for _, name, points in found)


def test_reading_it_takes_no_more_work_when_more_have_played(sample):
    def steps():
        counted = []
        sample.store._db.set_progress_handler(lambda: counted.append(1), 1)
        sample.do(read_standing, MARCH, 10)
        sample.store._db.set_progress_handler(None, 1)
        return len(counted)

    crowd_plays(sample, TODAY, range(1, 30))
    few = steps()
    for number in range(500):
        sample.finish(member(f"P{number}"), 1, daily=True)
    assert steps() < 1.2 * few
