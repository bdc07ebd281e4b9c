import time

import pytest

from door.board.names import BBS, LOCAL, TELNET, identify
from door.board.options import Options
from door.features.accounts import queries as accounts
from door.store import dailies, games, players, records, saves
from door.store.dailies import Beginning
from door.store.database import WriteRefused
from tests.door.store.sample import ANN, BOB, TODAY, YESTERDAY, member, noon, snapshot

NOW = noon(TODAY)


def stored_scores(sample):
    return [score for (score,) in sample.sql("SELECT score FROM games")]


def test_the_newest_call_owns_the_game(sample):
    sample.do(games.write, ANN, 1, snapshot(score=10))
    sample.do(players.arrive, ANN, 2, NOW)
    with pytest.raises(WriteRefused, match="newer call"):
        sample.do(games.write, ANN, 1, snapshot(score=99, finished=NOW))
    assert sample.do(games.claim_unfinished, ANN, 1, NOW) == [(snapshot(score=10), False, False)]
    assert sample.do(games.claim_unfinished, ANN, 2, NOW) == [(snapshot(score=10), True, False)]
    sample.do(games.write, ANN, 2, snapshot(score=20))
    assert stored_scores(sample) == [20]


def is_leased(sample, call, now):
    (game,) = sample.do(games.claim_unfinished, ANN, call, now)
    return game.is_leased


def test_a_call_in_mid_play_may_store_its_last_moves_after_losing_the_game(sample):
    sample.do(games.write, ANN, 1, snapshot(playing_at=NOW))
    assert is_leased(sample, 2, NOW + 1)
    assert sample.do(games.write, ANN, 1, snapshot(score=5, playing_at=NOW + 3)).taken_over
    assert is_leased(sample, 2, NOW + 3)
    sample.do(games.write, ANN, 1, snapshot(score=6))
    assert not is_leased(sample, 2, NOW + 3) and stored_scores(sample) == [6]
    with pytest.raises(WriteRefused, match="newer call"):
        sample.do(games.write, ANN, 1, snapshot(score=7))


@pytest.mark.parametrize("seconds_later", [games.LEASE_SECONDS + 1, -3600])
def test_a_lease_cannot_outlast_its_call_or_a_change_of_the_clock(sample, seconds_later):
    sample.do(games.write, ANN, 1, snapshot(playing_at=NOW))
    assert not is_leased(sample, 2, NOW + seconds_later)


def test_a_call_that_has_lost_its_game_cannot_renew_the_lease(sample):
    sample.do(games.write, ANN, 1, snapshot(playing_at=NOW))
    assert is_leased(sample, 2, NOW)
    sample.do(games.write, ANN, 1, snapshot(playing_at=NOW + 4))
    assert not is_leased(sample, 2, NOW + games.LEASE_SECONDS + 1)


def test_another_players_call_takes_nothing(sample):
    sample.do(games.write, ANN, 1, snapshot())
    sample.do(players.arrive, BOB, 2, NOW)
    assert sample.do(games.claim_unfinished, BOB, 2, NOW) == []
    sample.do(games.write, ANN, 1, snapshot(score=5))
    assert stored_scores(sample) == [5]


def test_an_arrival_that_was_held_up_does_not_take_a_game_from_a_newer_call(sample):
    sample.do(games.write, ANN, 2, snapshot())
    sample.do(players.arrive, ANN, 1, NOW)
    sample.do(games.write, ANN, 2, snapshot(score=5))
    assert stored_scores(sample) == [5]


def test_a_game_is_not_stranded_when_the_clock_is_set_back(sample):
    call = int(time.time() * 1e6)
    sample.do(games.write, ANN, call + 3600 * 10**6, snapshot())
    sample.do(players.arrive, ANN, call, NOW)
    assert sample.do(games.claim_unfinished, ANN, call, NOW) == [(snapshot(), True, False)]


def test_writing_twice_is_the_same_as_writing_once(sample):
    def everything():
        return [sample.sql(f"SELECT * FROM {t}") for t in ("games", "moves", "bests", "players")]

    in_play = snapshot(score=10, daily=True, record="heading\n0:r ")
    for state in (in_play, in_play._replace(score=20, finished=NOW)):
        sample.do(games.write, ANN, 1, state)
        once = everything()
        sample.do(games.write, ANN, 1, state)
        assert everything() == once


def test_a_game_in_play_is_stored_as_pieces_that_read_as_one_record(sample):
    def save(record, left_out):
        piece = snapshot(record=record, characters_left_out=left_out)
        return sample.do(games.write, ANN, 1, piece).characters_stored

    assert save("first\n0:a ", 0) == 4
    assert save("second\n0:a 0:b ", 0) == 8  # The call had not yet heard that the first was stored.
    assert save("third\n0:c ", 8) == save("fourth\n", 12) == 12
    assert save("stale\n0:b ", 4) == save("after a gap\n0:e ", 16) == 12
    assert sample.sql("SELECT text FROM moves") == [("0:a ",), ("0:b ",), ("0:c ",)]
    assert sample.do(records.read, 1) == "fourth\n0:a 0:b 0:c "
    sample.do(games.write, ANN, 1, snapshot(record="last\n0:a 0:b 0:c 0:q ", finished=NOW))
    assert sample.do(records.read, 1) == "last\n0:a 0:b 0:c 0:q "
    assert sample.sql("SELECT * FROM moves") == []


def test_a_late_checkpoint_does_not_reopen_a_finished_game(sample):
    sample.do(games.write, ANN, 1, snapshot(score=20, finished=NOW))
    sample.do(games.write, ANN, 1, snapshot(score=10))
    assert sample.do(games.claim_unfinished, ANN, 2, NOW) == []
    assert stored_scores(sample) == [20]


def test_a_daily_has_one_attempt_a_day_for_each_game(sample):
    def begin(identity, token, **more):
        return sample.begin_daily(identity, snapshot(token, daily=True, **more)) is Beginning.BEGUN

    assert begin(ANN, "a")
    assert not begin(ANN, "b")
    assert begin(ANN, "c", game="rampcube") and begin(ANN, "d", day=YESTERDAY) and begin(BOB, "e")


def test_a_days_deal_keeps_the_rules_under_which_it_was_first_played(sample):
    assert sample.do(dailies.deal_for, "dice", TODAY).rules is None
    sample.begin_daily(ANN, snapshot("a", daily=True), rules=1)
    assert sample.begin_daily(BOB, snapshot("b", daily=True), rules=2) is Beginning.DEAL_CHANGED
    assert sample.do(dailies.deal_for, "dice", TODAY).rules == 1
    assert sample.do(dailies.deal_for, "rampcube", TODAY).rules is None


def test_a_daily_is_hidden_from_those_who_could_still_play_its_deal(sample):
    game = sample.finish(ANN, 100, daily=True, record="moves")

    def seen(identity, today=TODAY):
        return sample.do(dailies.record_to_watch, identity, game, today)

    assert (seen(ANN), seen(BOB), seen(None)) == ("moves", None, None)
    assert seen(BOB, "2026-03-15") is None
    sample.turn_to("2026-03-15")
    assert seen(BOB, "2026-03-15") == "moves"


def test_a_standing_counts_todays_plays_and_holds_the_save(sample):
    sample.finish(ANN, 1), sample.finish(ANN, 2, YESTERDAY), sample.finish(ANN, 3, daily=True)
    sample.do(saves.set_save, ANN, "dice", {"level": 2})
    assert sample.do(games.play_status, ANN, "dice", TODAY) == (1, 3, {"level": 2}, False)
    sample.do(saves.set_save, ANN, "dice", None)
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
    player = sample.do(players.arrive, member("ANN"), 2, 200)
    assert (player.ref.name, *player[1:]) == ("ANN", False, Options(sound=True), 100)


def test_a_telnet_account_exists_only_by_signing_up(sample):
    identity = identify(TELNET, "Dee")
    for write, last_argument in (players.arrive, NOW), (games.write, snapshot()):
        with pytest.raises(WriteRefused, match="deleted"):
            sample.do(write, identity, 1, last_argument)
    sample.account("Dee", "first")
    assert not sample.do(accounts.sign_up, identify(TELNET, "DEE"), "second")
    assert sample.do(accounts.find, identity).password_hash == "first"


def test_a_telnet_account_cannot_be_named_like_a_member(sample):
    sample.do(players.find_or_add, member("Bill Jones"))
    for name in ("bill jones", "B1ll_J0nes", "Bíll Jone$", "BiIIJones."):
        assert not sample.do(accounts.sign_up, identify(TELNET, name), "hash")
