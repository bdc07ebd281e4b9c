import time

import pytest

from door.features.news.events import recent_events
from door.features.players import queries as admin
from door.features.runs.run import feats_of
from door.features.tables import stored_games
from door.store import damage, games, races, spool
from door.store.game_news import KEPT_OF_EACH_KIND
from door.store.job import Job, JobKind
from games.catalogue import DICE, RAMPCUBE
from games.chance import draw
from games.protocol import NEXT, QUIT
from games.rampcube.rules import Phase
from tests.door.store.sample import ANN, BOB, CY, TODAY, YESTERDAY, member, noon, snapshot

CLEARED = "clears the board"


def news(sample, kind=None, today=TODAY):
    sample.turn_to(today)
    return [e.text for e in sample.do(recent_events, today) if kind in (None, e.kind)]


def player(sample, name):
    return admin.choose_player(sample.store, name)


def delete(sample, game_id):
    sample.do(stored_games.delete_game, sample.do(stored_games.stored_game, game_id))


def race(sample, challenger, owner, score, ghost_score):
    ghost = sample.finish(owner, ghost_score, relaxed=True)
    sample.do(races.write, challenger, str(score), ghost, score, noon(TODAY) + score)


def test_only_a_better_ranked_score_is_a_record(sample):
    sample.finish(CY, 0), sample.finish(ANN, 100), sample.finish(BOB, 100)
    sample.finish(CY, 900, relaxed=True), sample.finish(CY, 900, daily=True)
    sample.finish(BOB, 130), sample.finish(BOB, 150)
    assert news(sample) == [
        "Bob sets a new Dice Rollers record! 150 points tops their own 130. Can nobody stop them?",
        "Bob sets a new Dice Rollers record! 130 points knocks Ann off the top, by 30.",
        "Ann sets a new Dice Rollers record! 100 points is now the score to beat.",
    ]


def test_news_lasts_seven_days(sample):
    sample.finish(ANN, 100)
    assert news(sample, today="2026-03-20") and not news(sample, today="2026-03-21")


@pytest.fixture
def busy(sample):
    """Ann is in every kind of event that can name her."""
    for day in ("2026-03-11", "2026-03-12", YESTERDAY):
        sample.finish(ANN, 50, day, daily=True)
    sample.finish(ANN, 100, feats=CLEARED), sample.finish(BOB, 200)
    race(sample, ANN, BOB, 10, 200), race(sample, BOB, ANN, 300, 100)
    kinds = {event.kind for event in sample.do(recent_events, TODAY) if "Ann" in event.text}
    assert kinds == {"record", "feat", "streak", "daily", "race"}
    damage.check(sample.store)
    return sample


def test_a_ban_takes_the_news_along_until_it_is_lifted(busy):
    before = news(busy)
    busy.do(admin.set_banned, player(busy, "Ann"), True)
    assert news(busy) == [
        "Bob sets a new Dice Rollers record! 200 points is now the score to beat."
    ]
    busy.do(admin.set_banned, player(busy, "Ann"), False)
    assert news(busy) == before


def test_a_rename_shows(busy):
    before = news(busy)
    busy.do(admin.rename, player(busy, "Ann"), "Zoe")
    assert news(busy) == [text.replace("Ann", "Zoe") for text in before]


def test_a_merged_players_feats_go_with_their_games(busy):
    ann, bob = player(busy, "Ann"), player(busy, "Bob")
    busy.do(admin.merge, ann, bob, time.time())
    assert news(busy, "feat")[0].startswith("Bob clears") and "Ann" not in str(news(busy))


def test_a_deleted_score_takes_its_news_along_and_breaks_a_streak(busy):
    delete(busy, 4), delete(busy, 1)
    assert not news(busy, "feat") and not news(busy, "streak")
    assert len(news(busy, "daily")) == 2 and "Ann" not in str(news(busy, "record"))


def test_a_streak_is_told_once_at_each_milestone(sample):
    for day in range(8, 15):
        for game in ("dice", "rampcube"):
            sample.finish(ANN, 10, f"2026-03-{day:02}", daily=True, game=game)
    assert [text.split()[7] for text in news(sample, "streak")] == ["7", "3"]


def test_a_daily_tells_nothing_while_anybody_can_still_play_its_deal(sample):
    sample.finish(ANN, 1500, YESTERDAY, daily=True, feats=CLEARED)
    assert news(sample, today=YESTERDAY) == []
    assert sample.do(recent_events, TODAY) == []  # Until the day has closed.
    assert news(sample, "feat") == [
        "Ann clears the board! That Dice Rollers daily came to 1500 points."
    ]


def test_a_tied_daily_names_its_winners(sample):
    for who, score in (ANN, 70), (BOB, 70), (CY, 60):
        sample.finish(who, score, YESTERDAY, daily=True)
    assert news(sample) == [
        "Ann and Bob share the Dice Rollers daily! Nobody did better than 70 points on "
        "Friday's deal."
    ]


def test_a_race_says_who_won(sample):
    sample.finish(ANN, 0), sample.finish(BOB, 0)
    race(sample, ANN, BOB, 30, 20), race(sample, ANN, BOB, 20, 20), race(sample, ANN, BOB, 10, 20)
    assert [event.headline for event in sample.do(recent_events, TODAY)] == [
        "Ann outruns the ghost of Bob!",
        "Ann and the ghost of Bob finish in a dead heat!",
        "Ann chases the ghost of Bob, and cannot catch it.",
    ]


def test_feats_are_not_repeated_and_cannot_crowd_a_record_out(sample):
    sample.finish(ANN, 900, feats=CLEARED), sample.finish(ANN, 10, feats=CLEARED)
    sample.finish(BOB, 10, feats=CLEARED, relaxed=True)
    assert len(news(sample, "feat")) == 1
    for number in range(KEPT_OF_EACH_KIND + 5):
        sample.finish(member(f"P{number}", str(number)), 10, feats=CLEARED)
    assert sample.sql("SELECT count(*) FROM game_news") == [(KEPT_OF_EACH_KIND + 1,)]
    assert len(news(sample, "record")) == 1


def test_a_spooled_game_keeps_its_feats(sample):
    finished = snapshot(score=5, finished=noon(TODAY), feats=CLEARED)
    content = spool.encode(Job(JobKind.KEEP, games.write, (ANN, 1, finished)))
    write, arguments = spool.decode(content.encode())
    sample.do(write, *arguments)
    assert len(news(sample, "feat")) == 1


def test_rampcube_tells_of_an_escape_but_not_of_a_miss():
    for miss, feats in (0, "escapes on the last chance"), (1, ""):
        game = RAMPCUBE.rules("seed", {})
        game.advance(10**7)
        game.play(NEXT)
        assert game.phase is Phase.LAST_CHANCE
        game.play(f"p{(draw('seed', 'last chance', 1, 5) + miss) % 5}")
        if not game.over:
            game.play(QUIT)
        assert feats_of(game) == feats


def test_a_crash_in_a_games_feats_is_only_logged(caplog):
    game = DICE.rules("seed", {})
    game.play(QUIT)
    game.feats = lambda: [None, 3]
    assert feats_of(game) == "" and "feats crashed" in caplog.text
