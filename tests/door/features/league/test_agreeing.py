"""Whatever is lost, and whatever a sysop does to a player, the boards come to agree."""

import random
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest

from door.features.league import envelope, limits, sync, view
from door.features.league.client import SyncFailed
from door.features.league.envelope import Sender
from door.features.league.hub import boards, tables
from door.features.league.hub.report import refresh_report
from door.features.league.packets import Request
from door.store import calendar
from door.store.calendar import GRACE_SECONDS, Calendar
from tests.door.features.league.league import DAY, dice_daily
from tests.door.lines.web.client import get
from tests.door.store.sample import ANN, BOB, CY, TODAY


@pytest.fixture
def abc(league):
    return league.member("ABC")


def backup(board):
    """Return a function that puts the board's store back as it is now."""
    copy = sqlite3.connect(":memory:")
    with closing(sqlite3.connect(board.store.path)) as live:
        live.backup(copy)

    def restore():
        with closing(copy), closing(sqlite3.connect(board.store.path)) as live:
            copy.backup(live)

    return restore


def sysop(board, *words):
    result = board.league.rampdoor(*words, "--data", board.folder)
    assert result.status == 0, result.err


def sync_and_lose_the_answer(board):
    def call(*arguments, call_hub=sync.call_hub):
        call_hub(*arguments)
        raise SyncFailed("the answer was lost")

    with patch.object(sync, "call_hub", call):
        assert "lost" in board.run("sync").refusal


def names(board, day=TODAY):
    board.must("sync")
    return [name for name, _ in board.league_table(day)]


def standing(board):
    board.must("sync")
    return [(row.name, row.points, row.dailies) for row in board.report.players]


@pytest.mark.parametrize("days, lost_answers", [(3, 0), (5, 2)])
def test_a_restored_hub_gets_every_game_back(league, abc, days, lost_answers):
    restore = backup(league.hub)
    for _ in range(days):
        abc.must("sync"), abc.play(ANN), abc.must("sync")
        league.now += DAY
    league.now -= DAY
    before = standing(abc)
    restore()
    for _ in range(lost_answers):
        sync_and_lose_the_answer(abc)
    assert standing(abc) == before == [("[ABC]Ann", 10 * days, days)]
    assert abc.report == league.hub.report and not abc.status["refused"]
    assert "Sent 0 games" in abc.must("sync").out


def test_a_restored_hub_counts_its_own_game_that_was_waiting(league, abc):
    league.hub.must("sync"), league.hub.play(ANN)
    restore = backup(league.hub)
    league.hub.must("sync")
    league.now += 5 * DAY
    restore()
    assert names(league.hub) == ["[HUB]Ann"]


def test_a_game_that_waited_for_an_upgrade_is_not_late(league, abc):
    abc.play(ANN)
    league.hub.sql("UPDATE league_boards SET mark = 0")  # As the step to format 3 leaves them.
    abc.sql("UPDATE league SET answered_mark = 0, sent_mark = 0")
    league.now += 5 * DAY
    assert names(abc) == ["[ABC]Ann"]


def test_once_a_board_has_caught_up_a_late_game_is_late_again(league, abc):
    restore = backup(league.hub)
    abc.must("sync"), restore(), abc.must("sync"), abc.play(ANN)
    league.now += (limits.LATE_DAYS + 1) * DAY
    assert "more than 2 days" in abc.must("sync").err


def test_one_lost_answer_costs_no_retelling(abc):
    abc.play(ANN), abc.must("sync"), abc.play(BOB)
    sync_and_lose_the_answer(abc)
    assert "Sent 1 game." in abc.must("sync").out and len(abc.league_table()) == 2


def test_a_restored_hub_knows_a_board_that_it_invited_since(league, abc):
    restore = backup(league.hub)
    xyz = league.member("XYZ")
    xyz.play(ANN), xyz.must("sync"), restore()
    assert names(xyz) == ["[XYZ]Ann"]


def test_a_restored_hub_hears_again_what_members_sysops_did(league, abc):
    abc.play(ANN), abc.play(BOB), abc.play(CY), abc.must("sync")
    restore = backup(league.hub)
    sysop(abc, "ban", "Ann", "--yes"), sysop(abc, "delete-score", 2, "--yes")
    sysop(abc, "rename", "Cy", "Cyrus"), abc.must("sync"), restore()
    assert names(abc) == ["[ABC]Cyrus"]


def test_a_record_is_fetched_again_if_a_restored_hub_gives_its_id_to_another(league, abc):
    abc.play(ANN), abc.must("sync")
    abc.sql("UPDATE league_records SET record = 'another game with the same score'")
    abc.must("sync")
    assert abc.sql("SELECT record FROM league_records") == [(abc.entry().record,)]


def test_a_restored_member_takes_no_game_back_and_gives_no_second_attempt(league, abc):
    abc.play(ANN), abc.must("sync")
    restore = backup(abc)
    first = abc.play(BOB, rounds=1)
    sysop(abc, "delete-score", 1, "--yes")
    assert names(abc) == ["[ABC]Bob"]
    restore()
    assert names(abc) == ["[ABC]Ann", "[ABC]Bob"]
    assert abc.play(BOB) > first
    assert "first attempt" in abc.must("sync").err and ("[ABC]Bob", first) in abc.league_table()
    league.now += DAY
    abc.must("sync"), abc.play(BOB)
    assert standing(abc) == [("[ABC]Bob", 17, 2), ("[ABC]Ann", 10, 1)]
    sysop(abc, "ban", "Bob", "--yes")
    assert standing(abc) == [("[ABC]Ann", 10, 1)]


def test_a_second_attempt_on_a_restored_member_is_dropped_even_before_its_first_sync(league, abc):
    restore = backup(abc)
    first = abc.play(BOB, rounds=1)
    abc.must("sync"), restore(), abc.play(BOB), abc.must("sync")
    assert abc.league_table() == [("[ABC]Bob", first)]


@pytest.mark.parametrize("where", ["ABC", "HUB"])
@pytest.mark.parametrize(
    "command, winner",
    [
        (["ban", "Ann", "--yes"], "Bob"),
        (["delete-player", "Ann", "--yes"], "Bob"),
        (["delete-score", 1, "--yes"], "Bob"),
        (["rename", "Ann", "Zoe"], "Zoe"),
    ],
)
def test_what_a_sysop_does_to_a_player_follows_at_the_next_sync(
    league, abc, where, command, winner
):
    board = abc if where == "ABC" else league.hub
    board.play(ANN), board.play(BOB, rounds=1), board.must("sync")
    league.now += DAY
    assert names(abc) == [f"[{where}]Ann", f"[{where}]Bob"]
    sysop(board, *command)
    assert names(abc)[0] == abc.report.players[0].name == f"[{where}]{winner}"
    assert abc.report.news[0].headline.startswith(f"[{where}]{winner} wins")
    for bulletin in ("league.txt", "news.txt"):
        assert "]Ann" not in (abc.folder / "bulletins" / bulletin).read_text()
    assert "Ann" not in get(league.port, "/league").text
    assert get(league.port, "/replay/league-1").status == (200 if winner == "Zoe" else 404)


def test_a_ban_and_its_end_reach_past_champions(league, abc):
    abc.play(ANN), abc.play(BOB, rounds=1), abc.must("sync")
    league.now += 60 * DAY
    for command, champion in ((["ban", "--yes"], "[ABC]Bob"), (["unban"], "[ABC]Ann")):
        sysop(abc, *command, "Ann"), abc.must("sync")
        assert [row.name for row in abc.report.champions[0].players] == [champion]


def test_a_change_whose_answer_was_lost_can_still_be_undone(abc):
    abc.play(ANN), abc.play(BOB)
    sync_and_lose_the_answer(abc)
    sysop(abc, "delete-score", 2, "--yes"), abc.must("sync"), sysop(abc, "ban", "Ann", "--yes")
    sync_and_lose_the_answer(abc)
    sysop(abc, "unban", "Ann")
    assert names(abc) == ["[ABC]Ann"]


def test_many_changes_go_in_several_requests(abc, monkeypatch):
    monkeypatch.setattr(limits, "CHANGES_PER_REQUEST", 1)
    abc.play(ANN), abc.play(BOB), abc.play(CY)
    assert len(names(abc)) == 3
    sysop(abc, "ban", "Ann", "--yes"), sysop(abc, "delete-player", "Bob", "--yes")
    assert names(abc) == ["[ABC]Cy"]


@pytest.mark.parametrize("source, target", [("Ann", "Bob"), ("Bob", "Ann")])
@pytest.mark.parametrize("is_sent", [True, False])
def test_a_merged_player_has_the_earlier_attempt(league, abc, source, target, is_sent):
    earlier = abc.begin(ANN)
    later = abc.play(BOB)
    abc.must("sync")
    score = abc.end(ANN, earlier, dice_daily(abc.deal().seed, rounds=1))
    if is_sent:
        abc.must("sync")
    sysop(abc, "merge", source, target, "--yes")
    assert standing(abc) == [(f"[ABC]{target}", 10, 1)]
    assert abc.league_table() == [(f"[ABC]{target}", score)] and score < later


def test_a_merge_joins_the_standings_and_does_not_undo_a_strike(league, abc):
    for player in (ANN, BOB, CY):
        abc.play(player), abc.must("sync")
        league.now += DAY
        abc.must("sync")
    sysop(abc, "merge", "Ann", "Bob", "--yes")
    assert standing(abc) == [("[ABC]Bob", 20, 2), ("[ABC]Cy", 10, 1)]
    league.hub.must("strike", "[ABC]Bob", "--yes"), sysop(abc, "merge", "Bob", "Cy", "--yes")
    assert standing(abc) == []


def test_winners_and_replays_wait_until_the_daily_has_closed(league, abc):
    abc.play(ANN), abc.play(BOB, rounds=1), abc.must("sync")
    league.now += DAY / 2 + GRACE_SECONDS - 5
    for is_closed in (False, True):
        abc.must("sync")
        assert bool(abc.report.news) == is_closed
        assert len(abc.sql("SELECT 1 FROM league_records")) == (2 if is_closed else 1)
        for board in (abc, league.hub):
            assert bool(board.do(view.read_view, league.now).closed_tables()) == is_closed
            assert board.do(view.look_up, 1, league.now)[1] == is_closed
        league.now += 10


def test_a_board_that_holds_its_day_open_cannot_finish_after_the_leagues_close(league, abc):
    days, recorder = abc.do(calendar.read), dice_daily(abc.deal().seed)
    abc.do(calendar._write, Calendar(*days[:2], TODAY, days.league_day_ends + 7200))
    begun = abc.begin(ANN)
    league.now = days.league_day_ends + 3600
    abc.end(ANN, begun, recorder)
    assert "finished after its day" in abc.must("sync").err


def test_a_board_enters_with_its_best_score_and_not_its_worst(league, abc):
    xyz = league.member("XYZ")
    best, worst, between = abc.play(ANN), abc.play(BOB, rounds=1), xyz.play(CY, rounds=3)
    abc.must("sync"), xyz.must("sync")
    assert best > between > worst
    assert [(row.name, row.points) for row in xyz.report.boards] == [("ABC", 10), ("XYZ", 7)]


def test_one_game_has_the_hub_work_out_one_daily(league, abc):
    for _ in range(3):
        league.now += DAY
        abc.must("sync"), abc.play(ANN), abc.must("sync")
    abc.play(BOB)
    with patch.object(tables, "_counted_games", wraps=tables._counted_games) as counting:
        abc.must("sync")
    assert counting.call_count == 1


def test_an_invitation_says_when_today_stays_local(league):
    league.hub.play(ANN)
    said = league.hub.must("invite", "ABC", "--url", league.url).err
    assert "Dice Rollers: somebody has begun today's local deal" in said and "Rampcube" not in said


def test_the_bytes_on_the_wire_are_those_of_the_protocol():
    """The example in docs/league-protocol.md, whose signatures `openssl dgst -hmac` gave."""
    secret = "0123456789abcdef" * 2
    body = bytes.fromhex(
        "789cab564acd2b29ca4c2d56b28a8ed5512a4fcc2cc9cc4b57b232d051ca482c4b0589d60200e3d80bfc"
    )
    request = "a5b34dffbdce545d4848c8949be4d011992a6a0347800778c7c6979ff877c983"
    reply = "647bc9630986db806bfe47952b99624feb0268a509b0a74ca0bd42fcdfc66d63"
    header = f"2 ABC 1773489600000 {request}"
    assert envelope.unpack(Request, body) == Request([], 0, [])
    assert envelope.sign_request(secret, "ABC", 1773489600000, body).to_header() == header
    assert envelope.read_header(header) == Sender("ABC", 1773489600000, request)
    assert envelope.sign_reply(secret, envelope.read_header(header), 200, body) == reply
    assert (envelope.HEADER, envelope.PATH) == ("Rampdoor-League", "league/sync")


def test_totals_that_move_by_differences_equal_those_worked_out_afresh(league, abc):
    chance, hub = random.Random(1), league.hub
    with hub.store.transaction(write=True) as db:
        for number in range(12):
            row = chance.choice((1, 2)), number, f"Simulated {number}"
            db.execute("INSERT INTO league_players (board, key, name) VALUES (?, ?, ?)", row)
        for _ in range(200):
            player, day = chance.randint(1, 12), f"2026-03-0{chance.randint(1, 3)}"
            db.execute(
                "REPLACE INTO league_games VALUES (NULL, ?, ?, 'dice', ?, 1, 0)",
                (player, day, chance.randrange(6)),
            )
            change = chance.random() < 0.2, chance.choice((None, None, None, 1)), player
            db.execute("UPDATE league_players SET hidden = ?, merged_into = ? WHERE id = ?", change)
            boards.mark_stale(db, "player = ?", player)
            while tables.redo_stale_daily(db):
                pass
    moved = refresh_report(hub.store, league.now)
    hub.sql("DELETE FROM league_points"), hub.sql("DELETE FROM league_totals")
    hub.do(boards.mark_stale, "1")
    assert refresh_report(hub.store, league.now) == moved and len(moved.players) > 5


def real_backup(board):
    path = board.folder.with_suffix(".db")
    sysop(board, "backup", path)
    return lambda: sysop(board, "restore", path, "--yes")


@pytest.mark.parametrize("invited_first", [True, False])
@pytest.mark.parametrize(
    "command",
    [
        ["expel", "XYZ", "--yes"],
        ["invite", "XYZ", "--new-secret", "--yes", "--url", "http://127.0.0.1"],
    ],
)
def test_a_restored_hub_still_refuses_an_old_secret(league, abc, command, invited_first):
    xyz = invited_first and league.member("XYZ")
    restore = real_backup(league.hub)
    xyz = xyz or league.member("XYZ")
    league.hub.must(*command), restore()
    assert league.rampdoor("league", "sync", "--data", xyz.folder).status == 1
    abc.must("sync")


@pytest.mark.parametrize("played_first", [True, False])
@pytest.mark.parametrize("target", ["[XYZ]Ann", 1])
def test_a_restored_hub_keeps_its_strikes(league, abc, target, played_first):
    restore = real_backup(league.hub)
    xyz = league.member("XYZ")
    xyz.play(ANN), xyz.must("sync"), xyz.play(BOB), xyz.must("sync")
    if played_first:
        restore = real_backup(league.hub)
    league.hub.must("strike", target, "--yes")
    league.now += 5 * DAY
    restore(), xyz.must("sync")
    assert [name for name, *_ in standing(xyz)] == ["[XYZ]Bob"]
