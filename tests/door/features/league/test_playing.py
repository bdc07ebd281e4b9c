"""Boards that behave, and what their sysops can do."""

import json

from door.features.league import limits
from door.store.calendar import GRACE_SECONDS
from tests.door.features.league.league import DAY, dice_daily
from tests.door.store.sample import ANN, BOB, CY, TODAY, member

TOMORROW = "2026-03-15"


def test_boards_play_one_deal_and_end_with_the_same_tables(league):
    abc, xyz = league.member("ABC"), league.member("XYZ")
    assert abc.deal() == xyz.deal() == league.hub.deal() and abc.deal().is_leagues
    best, quit_early = abc.play(ANN), xyz.play(ANN, rounds=2)
    assert league.hub.play(CY) == best > quit_early
    for board in (abc, xyz, league.hub, abc, xyz):
        board.must("sync")
    assert abc.report == xyz.report == league.hub.report
    assert abc.league_table() == [("[ABC]Ann", best), ("[HUB]Cy", best), ("[XYZ]Ann", quit_early)]
    assert [tuple(row) for row in abc.report.boards] == [
        (1, "ABC", 10, 1, 1),
        (1, "HUB", 10, 1, 1),
        (3, "XYZ", 5, 1, 0),
    ]
    assert abc.table(TODAY) == [("Ann", best)] and abc.status["waiting"] == 0
    assert f"1 [ABC]Ann {best} 1" in abc.must("scores").rows
    assert json.loads(abc.must("scores", "--json").out)["day"] == TODAY


def test_a_board_enters_each_daily_with_its_best_score_alone(league):
    large, small = league.member("BIG"), league.member("WEE")
    for player, rounds in ((ANN, 4), (BOB, 3), (CY, 2)):
        large.play(player, rounds)
    small.play(ANN)
    large.must("sync"), small.must("sync")
    assert [(row.name, row.points) for row in small.report.boards] == [("WEE", 10), ("BIG", 7)]


def test_the_invitation_is_one_word_alone_and_no_secret_is_shown_or_logged(league):
    result = league.hub.must("invite", "abc", "--url", league.url)
    (word,) = result.out.split()
    assert word.isalnum() and league.invite("ABC") == word
    abc = league.board("abc")
    shown = abc.must("join", "> " + word[:40].upper(), "> " + word[40:]).out + result.err
    abc.play(ANN)
    for board in (abc, league.hub):
        shown += "".join(board.must(action).out for action in ("sync", "status", "scores"))
        shown += json.dumps(board.status) + (board.folder / "rampdoor.log").read_text()
        shown += "".join(f.read_text("cp437") for f in (board.folder / "bulletins").iterdir())
    for secret in (word, abc.link.secret, league.hub.link.secret, abc.deal().seed):
        assert secret not in shown


def test_seeds_are_released_only_when_their_day_opens(league):
    abc = league.member("ABC")
    first = abc.deal()
    league.now += DAY
    assert abc.today == TOMORROW and not abc.deal().is_leagues
    assert league.hub.sql("SELECT max(day) FROM league_deals") == [(TODAY,)]
    abc.must("sync")
    assert abc.deal().is_leagues and abc.deal().seed != first.seed


def test_with_the_hub_down_games_wait_and_the_status_says_so(league):
    abc = league.member("ABC")
    score, url = abc.play(ANN), abc.link.url
    abc.sql("UPDATE league SET url = ?", f"{url}elsewhere/")
    assert "has no league" in abc.run("sync").refusal
    league.now += DAY
    abc.play(ANN)
    assert abc.status["waiting"] == 1 and abc.status["deals"]["dice"] == "local"
    assert "PROBLEM" in abc.must("status").out
    abc.sql("UPDATE league SET url = ?", url)
    local = abc.deal()
    assert "local deal" in abc.must("sync").out
    assert abc.deal() == local and abc.deal("rampcube").is_leagues
    assert abc.league_table(TODAY) == [("[ABC]Ann", score)] and abc.league_table() == []
    assert abc.status["problem"] is None


def test_a_late_game_counts_for_the_stated_time_and_no_longer(league):
    abc, xyz = league.member("ABC"), league.member("XYZ")
    abc.play(ANN), xyz.play(BOB)
    league.now += limits.LATE_DAYS * DAY + DAY / 2 - 1
    abc.must("sync")
    league.now += 2
    assert "more than 2 days" in xyz.must("sync").err
    assert [name for name, _ in xyz.league_table(TODAY)] == ["[ABC]Ann"]
    assert xyz.status["refused"] == league.hub.status["boards"][1]["refused"] != []
    assert xyz.table(TODAY), "it still counts on its own board"


def test_a_game_that_is_left_until_its_replays_are_out_does_not_count(league):
    abc = league.member("ABC")
    recorder, games = dice_daily(abc.deal().seed), [abc.begin(ANN), abc.begin(BOB)]
    league.now += DAY / 2 + GRACE_SECONDS - 2
    abc.end(ANN, games[0], recorder)
    league.now += 60
    abc.end(BOB, games[1], recorder)
    abc.must("sync")
    assert [name for name, _ in abc.league_table(TODAY)] == ["[ABC]Ann"]


def test_a_long_backlog_goes_in_several_requests(league, monkeypatch):
    abc = league.member("ABC")
    monkeypatch.setattr(limits, "GAMES_PER_REQUEST", 2)
    for number in range(5):
        abc.play(member(f"P{number}", str(number)))
    assert "Sent 5 games" in abc.must("sync").out and len(abc.league_table()) == 5


def test_members_get_the_leaders_record_and_later_the_best_of_the_day(league):
    abc, xyz = league.member("ABC"), league.member("XYZ")
    abc.play(ANN), abc.play(BOB, rounds=1), abc.must("sync"), xyz.must("sync")
    leader = dice_daily(abc.deal().seed).record().to_text()
    assert xyz.sql("SELECT record FROM league_records") == [(leader,)]
    league.now += DAY
    xyz.must("sync")
    assert len(xyz.sql("SELECT 1 FROM league_records WHERE record != ''")) == 2
    assert xyz.report.news[0].headline == "[ABC]Ann wins the league's Dice Rollers daily!"
    league.now += limits.RECORD_DAYS * DAY
    xyz.must("sync")
    assert not xyz.sql("SELECT 1 FROM league_records")
    assert not league.hub.sql("SELECT 1 FROM league_game_records")


def test_a_month_has_champions_once_no_late_game_can_change_it(league):
    abc = league.member("ABC")
    abc.play(ANN), abc.play(BOB, rounds=1), abc.must("sync")
    league.now += 19 * DAY
    abc.must("sync")
    assert abc.today == "2026-04-02" and not abc.report.champions and not abc.report.players
    league.now += DAY
    assert (
        "Champions of March 2026: [ABC]Ann and ABC" in (abc.must("sync"), abc.must("scores"))[1].out
    )
    league.hub.must("strike", "[abc]ann", "--yes"), abc.must("sync")
    assert abc.report.champions[0].players[0].name == "[ABC]Bob"


def test_a_struck_score_or_player_stays_out_until_it_is_put_back(league):
    abc = league.member("ABC")
    abc.play(ANN), abc.play(BOB, rounds=1), abc.must("sync")
    table = abc.league_table()
    assert "nothing was changed" in league.hub.run("strike", 1).refusal
    league.hub.must("strike", 1, "--yes"), league.hub.must("strike", "[ABC]Bob", "--yes")
    abc.must("sync")
    assert abc.league_table() == [] == abc.report.boards
    league.now += DAY
    abc.must("sync"), abc.play(BOB)
    assert "struck this player" in abc.must("sync").err
    league.hub.must("strike", 1, "--undo"), league.hub.must("strike", "[ABC]Bob", "--undo")
    abc.must("sync")
    assert abc.league_table(TODAY) == table
    assert "only the hub's sysop" in abc.run("strike", 1, "--yes").refusal


def test_an_expelled_board_loses_its_scores_and_is_told(league):
    abc, xyz = league.member("ABC"), league.member("XYZ")
    abc.play(ANN), abc.must("sync"), xyz.must("sync")
    assert xyz.league_table()
    league.hub.must("expel", "abc", "--yes"), xyz.must("sync")
    assert xyz.league_table() == league.hub.league_table() == []
    assert "expelled" in abc.run("sync").refusal and abc.report is None
    invitation = league.invite("ABC")
    assert "ask for a new one" in abc.run("sync").refusal
    abc.must("join", invitation)
    assert abc.league_table() == []


def test_the_hub_tells_a_silent_board_from_one_that_never_came(league):
    league.member("OLD"), league.invite("NEW")
    league.now += 2 * DAY
    league.member("NOW")
    states = {board["tag"]: board["state"] for board in league.hub.status["boards"]}
    assert states == {"NEW": "never heard", "NOW": "ok", "OLD": "silent"}
    assert "2 days ago" in league.hub.must("status").out


def test_a_board_restored_from_a_backup_carries_on(league):
    abc = league.member("ABC")
    abc.send()  # The hub has now seen a higher serial number than this board knows of.
    abc.play(ANN), abc.must("sync")
    assert len(abc.league_table()) == 1


def test_a_member_that_lacks_the_rules_is_told_to_upgrade(league):
    abc = league.member("ABC")
    league.hub.sql("UPDATE league_deals SET rules = 99 WHERE game = 'rampcube'")
    assert "version 99 of Rampcube, which this release lacks; upgrade" in abc.run("sync").refusal
    assert abc.status["deals"] == {"dice": "league", "rampcube": "local"}


def test_a_hub_may_join_its_own_league_to_choose_its_tag(league):
    league.hub.must("join", league.invite("HOME"))
    score = league.hub.play(ANN)
    league.hub.must("sync")
    assert league.hub.league_table() == [("[HOME]Ann", score)]


def test_a_join_that_fails_changes_nothing(league):
    board, word = league.board("new"), league.invite("ABC")
    assert "cut short" in board.run("join", word[:-3]).refusal
    league.invite("ABC", "--new-secret", "--yes")
    assert "Nothing was changed" in board.run("join", word).refusal
    assert board.status == {"role": None} and "no league" in board.run("sync").refusal
    assert "leave first" in league.member("XYZ").run("join", league.invite("ABC")).refusal


def test_a_store_with_a_league_is_backed_up_whole(league, tmp_path):
    abc = league.member("ABC")
    abc.play(ANN), abc.must("sync")
    for board in (abc, league.hub):
        (copy := tmp_path / f"copy of {board.folder.name}").mkdir()
        assert league.rampdoor("backup", copy / "rampdoor.db", "--data", board.folder).status == 0
        assert league.board(copy.name).report == board.report
