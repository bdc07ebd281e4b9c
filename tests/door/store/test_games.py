import time

from door.names import BBS, LOCAL, TELNET, identify
from door.store import games, players
from door.store.players import Options
from tests.door.store.ledger import ANN, BOB, TODAY, YESTERDAY, entry, member, noon

NOW = noon(TODAY)


def stored_scores(ledger):
    return [score for (score,) in ledger.sql("SELECT score FROM games")]


def test_the_newest_call_owns_the_game(ledger):
    ledger.do(games.write, ANN, 1, entry(score=10))
    ledger.do(players.arrive, ANN, 2, NOW)
    assert not ledger.do(games.write, ANN, 1, entry(score=99, finished=NOW))
    assert ledger.do(games.claim_unfinished, ANN, 1) == [(entry(score=10), False)]
    assert ledger.do(games.claim_unfinished, ANN, 2) == [(entry(score=10), True)]
    assert ledger.do(games.write, ANN, 2, entry(score=20))
    assert stored_scores(ledger) == [20]


def test_another_players_call_takes_nothing(ledger):
    ledger.do(games.write, ANN, 1, entry())
    ledger.do(players.arrive, BOB, 2, NOW)
    assert ledger.do(games.claim_unfinished, BOB, 2) == []
    assert ledger.do(games.write, ANN, 1, entry(score=5))


def test_an_arrival_that_was_held_up_does_not_take_a_game_from_a_newer_call(ledger):
    ledger.do(games.write, ANN, 2, entry())
    ledger.do(players.arrive, ANN, 1, NOW)
    assert ledger.do(games.write, ANN, 2, entry(score=5))


def test_a_game_is_not_stranded_when_the_clock_is_set_back(ledger):
    call = int(time.time() * 1e6)
    ledger.do(games.write, ANN, call + 3600 * 10**6, entry())
    ledger.do(players.arrive, ANN, call, NOW)
    assert ledger.do(games.claim_unfinished, ANN, call) == [(entry(), True)]


def test_writing_twice_is_the_same_as_writing_once(ledger):
    for state in (entry(score=10, daily=True), entry(score=20, daily=True, finished=NOW)):
        assert ledger.do(games.write, ANN, 1, state)
        once = [ledger.sql(f"SELECT * FROM {table}") for table in ("games", "bests", "players")]
        assert ledger.do(games.write, ANN, 1, state)
        assert [ledger.sql(f"SELECT * FROM {t}") for t in ("games", "bests", "players")] == once


def test_a_late_checkpoint_does_not_reopen_a_finished_game(ledger):
    ledger.do(games.write, ANN, 1, entry(score=20, finished=NOW))
    ledger.do(games.write, ANN, 1, entry(score=10))
    assert ledger.do(games.claim_unfinished, ANN, 2) == []
    assert stored_scores(ledger) == [20]


def test_a_daily_has_one_attempt_a_day_for_each_game(ledger):
    def begin(who, token, **more):
        return ledger.do(games.begin_daily, who, 1, entry(token, daily=True, **more))

    assert begin(ANN, "a")
    assert not begin(ANN, "b")
    assert begin(ANN, "c", game="rampcube") and begin(ANN, "d", day=YESTERDAY) and begin(BOB, "e")


def test_a_daily_is_hidden_from_those_who_could_still_play_its_deal(ledger):
    game = ledger.finish(ANN, 100, daily=True, record="moves")

    def seen(who, today=TODAY):
        return ledger.do(games.record_to_watch, who, game, today)

    assert (seen(ANN), seen(BOB), seen(None)) == ("moves", None, None)
    assert seen(BOB, "2026-03-15") == "moves"
    ledger.finish(BOB, 5, daily=True, finished=None)
    assert seen(BOB, "2026-03-15") is None


def test_a_standing_counts_todays_plays_and_holds_the_save(ledger):
    ledger.finish(ANN, 1), ledger.finish(ANN, 2, YESTERDAY), ledger.finish(ANN, 3, daily=True)
    ledger.do(games.set_save, ANN, "dice", {"level": 2})
    assert ledger.do(games.standing, ANN, "dice", TODAY) == (1, 3, {"level": 2})
    ledger.do(games.set_save, ANN, "dice", None)
    assert ledger.do(games.standing, ANN, "dice", TODAY).saved is None


def test_a_player_is_board_number_and_folded_name(ledger):
    ann = ledger.do(players.find_or_add, ANN)
    assert ledger.do(players.find, member("ANN ")) == ann
    strangers = [
        member("Ann", "2"),
        member("Bob", "1"),
        identify(BBS, "Ann", board="ABC", number="1"),
        identify(TELNET, "Ann", number="1"),
        identify(LOCAL, "Ann", number="1"),
    ]
    assert [ledger.do(players.find, who) for who in strangers] == [None] * len(strangers)


def test_keying_by_name_ignores_the_number(ledger):
    ann = ledger.do(players.find_or_add, ANN)
    assert ledger.do(players.find, member("Ann", "9")._replace(any_number=True)) == ann
    assert ledger.do(players.find, member("Bob", "1")._replace(any_number=True)) is None


def test_an_arrival_brings_options_the_last_call_and_the_newest_spelling(ledger):
    ledger.do(players.arrive, ANN, 1, 100)
    ledger.do(players.set_options, ANN, Options(sound=True))
    assert ledger.do(players.arrive, member("ANN"), 2, 200) == ("ANN", 0, Options(sound=True), 100)


def test_a_telnet_account_exists_only_by_signing_up(ledger):
    who = identify(TELNET, "Dee")
    assert ledger.do(players.arrive, who, 1, NOW) is None
    assert not ledger.do(games.write, who, 1, entry())
    ledger.account("Dee", "first")
    assert not ledger.do(players.sign_up, identify(TELNET, "DEE"), "second")
    assert ledger.do(players.password_hash, who) == "first"


def test_a_telnet_account_cannot_be_named_like_a_member(ledger):
    ledger.do(players.find_or_add, member("Bill Jones"))
    for name in ("bill jones", "B1ll_J0nes", "Bíll Jone$", "BiIIJones."):
        assert not ledger.do(players.sign_up, identify(TELNET, name), "hash")
