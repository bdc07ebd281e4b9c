import time

from door.names import BBS, LOCAL, TELNET, identify
from door.store import games, players
from door.store.players import Options
from tests.door.store.sample import ANN, BOB, TODAY, YESTERDAY, member, noon, snapshot

NOW = noon(TODAY)


def stored_scores(sample):
    return [score for (score,) in sample.sql("SELECT score FROM games")]


def test_the_newest_call_owns_the_game(sample):
    sample.do(games.write, ANN, 1, snapshot(score=10))
    sample.do(players.arrive, ANN, 2, NOW)
    assert not sample.do(games.write, ANN, 1, snapshot(score=99, finished=NOW))
    assert sample.do(games.claim_unfinished, ANN, 1) == [(snapshot(score=10), False)]
    assert sample.do(games.claim_unfinished, ANN, 2) == [(snapshot(score=10), True)]
    assert sample.do(games.write, ANN, 2, snapshot(score=20))
    assert stored_scores(sample) == [20]


def test_another_players_call_takes_nothing(sample):
    sample.do(games.write, ANN, 1, snapshot())
    sample.do(players.arrive, BOB, 2, NOW)
    assert sample.do(games.claim_unfinished, BOB, 2) == []
    assert sample.do(games.write, ANN, 1, snapshot(score=5))


def test_an_arrival_that_was_held_up_does_not_take_a_game_from_a_newer_call(sample):
    sample.do(games.write, ANN, 2, snapshot())
    sample.do(players.arrive, ANN, 1, NOW)
    assert sample.do(games.write, ANN, 2, snapshot(score=5))


def test_a_game_is_not_stranded_when_the_clock_is_set_back(sample):
    call = int(time.time() * 1e6)
    sample.do(games.write, ANN, call + 3600 * 10**6, snapshot())
    sample.do(players.arrive, ANN, call, NOW)
    assert sample.do(games.claim_unfinished, ANN, call) == [(snapshot(), True)]


def test_writing_twice_is_the_same_as_writing_once(sample):
    for state in (snapshot(score=10, daily=True), snapshot(score=20, daily=True, finished=NOW)):
        assert sample.do(games.write, ANN, 1, state)
        once = [sample.sql(f"SELECT * FROM {table}") for table in ("games", "bests", "players")]
        assert sample.do(games.write, ANN, 1, state)
        assert [sample.sql(f"SELECT * FROM {t}") for t in ("games", "bests", "players")] == once


def test_a_late_checkpoint_does_not_reopen_a_finished_game(sample):
    sample.do(games.write, ANN, 1, snapshot(score=20, finished=NOW))
    sample.do(games.write, ANN, 1, snapshot(score=10))
    assert sample.do(games.claim_unfinished, ANN, 2) == []
    assert stored_scores(sample) == [20]


def test_a_daily_has_one_attempt_a_day_for_each_game(sample):
    def begin(identity, token, **more):
        return sample.do(games.begin_daily, identity, 1, snapshot(token, daily=True, **more))

    assert begin(ANN, "a")
    assert not begin(ANN, "b")
    assert begin(ANN, "c", game="rampcube") and begin(ANN, "d", day=YESTERDAY) and begin(BOB, "e")


def test_a_daily_is_hidden_from_those_who_could_still_play_its_deal(sample):
    game = sample.finish(ANN, 100, daily=True, record="moves")

    def seen(identity, today=TODAY):
        return sample.do(games.record_to_watch, identity, game, today)

    assert (seen(ANN), seen(BOB), seen(None)) == ("moves", None, None)
    assert seen(BOB, "2026-03-15") == "moves"
    sample.finish(BOB, 5, daily=True, finished=None)
    assert seen(BOB, "2026-03-15") is None


def test_a_standing_counts_todays_plays_and_holds_the_save(sample):
    sample.finish(ANN, 1), sample.finish(ANN, 2, YESTERDAY), sample.finish(ANN, 3, daily=True)
    sample.do(games.set_save, ANN, "dice", {"level": 2})
    assert sample.do(games.play_status, ANN, "dice", TODAY) == (1, 3, {"level": 2})
    sample.do(games.set_save, ANN, "dice", None)
    assert sample.do(games.play_status, ANN, "dice", TODAY).saved is None


def test_a_player_is_board_number_and_folded_name(sample):
    ann = sample.do(players.find_or_add, ANN)
    assert sample.do(players.find, member("ANN ")) == ann
    strangers = [
        member("Ann", "2"),
        member("Bob", "1"),
        identify(BBS, "Ann", board="ABC", number="1"),
        identify(TELNET, "Ann", number="1"),
        identify(LOCAL, "Ann", number="1"),
    ]
    assert [sample.do(players.find, identity) for identity in strangers] == [None] * len(strangers)


def test_keying_by_name_ignores_the_number(sample):
    ann = sample.do(players.find_or_add, ANN)
    assert sample.do(players.find, member("Ann", "9")._replace(any_number=True)) == ann
    assert sample.do(players.find, member("Bob", "1")._replace(any_number=True)) is None


def test_an_arrival_brings_options_the_last_call_and_the_newest_spelling(sample):
    sample.do(players.arrive, ANN, 1, 100)
    sample.do(players.set_options, ANN, Options(sound=True))
    assert sample.do(players.arrive, member("ANN"), 2, 200) == ("ANN", 0, Options(sound=True), 100)


def test_a_telnet_account_exists_only_by_signing_up(sample):
    identity = identify(TELNET, "Dee")
    assert sample.do(players.arrive, identity, 1, NOW) is None
    assert not sample.do(games.write, identity, 1, snapshot())
    sample.account("Dee", "first")
    assert not sample.do(players.sign_up, identify(TELNET, "DEE"), "second")
    assert sample.do(players.password_hash, identity) == "first"


def test_a_telnet_account_cannot_be_named_like_a_member(sample):
    sample.do(players.find_or_add, member("Bill Jones"))
    for name in ("bill jones", "B1ll_J0nes", "Bíll Jone$", "BiIIJones."):
        assert not sample.do(players.sign_up, identify(TELNET, name), "hash")
