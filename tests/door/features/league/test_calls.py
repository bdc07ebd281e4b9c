"""Real calls on a member whose hub is up, down or stalled, and what the public sees."""

import socket

import pytest

from door.cli.folder_check import problems
from door.features.league import lease
from tests.door.calls import Board
from tests.door.features.league.league import DAY, dice_daily
from tests.door.features.league.test_screens import highlighted, shown
from tests.door.lines.web.client import SocketClient, get
from tests.door.page_reader import Page
from tests.door.processes import Client, Server
from tests.door.store.sample import ANN, BOB, SampleStore


@pytest.fixture
def member(league):
    member = league.member("ABC")
    member.calls = Board(member.folder)
    member.calls.time += 30
    yield member
    member.calls.close()


@pytest.fixture
def take_hub_down(member):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        yield lambda: member.sql("UPDATE league SET url = ?", url)


def bulletin(board):
    return (board.folder / "bulletins" / "league.txt").read_text()


def play_daily(member):
    return (
        member.calls.at_menu("Ann")
        .type("td\r")
        .play_record(dice_daily(member.deal().seed).record())
    )


def test_a_finished_daily_is_sent_by_the_background_of_the_call(league, member):
    caller = play_daily(member).type("\r")
    assert [name for name, _ in league.hub.league_table()] == ["[ABC]Ann"]
    assert "That is number 1 on this board! It also goes to the league: press L." in shown(caller)
    assert "Nobody here is ahead." in shown(caller)
    assert highlighted(caller.type("l")) == ["[ABC]Ann"]
    assert "waiting" not in shown(caller) and "[ABC]Ann" in bulletin(member)


def test_opening_the_league_fetches_the_tables(league, member):
    caller = member.calls.at_menu()
    league.hub.play(BOB), league.hub.must("sync")
    assert "[HUB]Bob" in shown(caller.type("l"))


def test_a_stalled_hub_holds_nobody_for_two_seconds(member, monkeypatch):
    monkeypatch.setattr(lease, "start_detached", lambda *_: None)  # It keeps the lease.
    member.sql("DELETE FROM league_deals")
    caller = member.calls.at_menu().type("l")
    assert caller.session.screen is None
    assert "These tables are" in shown(caller.wait(1450))
    assert caller.type("\rtd").session.screen is None
    assert "has not come, so this local daily" in shown(caller.wait(1900))
    caller.type("\r").play_dice()
    assert "league" not in shown(caller)
    assert "on a local deal" in shown(caller.type("\r\rl").wait(1450))


def test_with_the_hub_down_a_game_waits_and_everybody_is_told(member, take_hub_down, monkeypatch):
    take_hub_down()
    caller = play_daily(member).type("\r")
    monkeypatch.setattr(lease, "start_detached", lambda *_: None)
    screen = shown(caller.wait(6000).type("l"))  # No time passes, though a sync has begun.
    assert "Your Dice Rollers daily is waiting to be sent." in screen
    for text in (screen, bulletin(member)):
        assert "The link to the league is broken." in text
        assert "127.0" not in text and "Nobody yet" not in text


def test_with_the_hub_down_a_new_day_is_dealt_locally(league, member, take_hub_down):
    take_hub_down()
    league.now += DAY
    member.calls.time += DAY
    assert "this local daily counts only here" in shown(member.calls.at_menu().type("td"))


def test_a_caller_is_told_of_a_refusal_and_of_expulsion(league, member):
    member.play(ANN), member.must("sync")
    league.hub.must("strike", "[ABC]Ann", "--yes")
    league.now += DAY
    member.calls.time += DAY
    member.must("sync"), member.play(ANN), member.must("sync")
    caller = member.calls.at_menu("Ann").type("l")
    assert "daily was refused: the hub's sysop has struck this player" in shown(caller)
    assert "refused" not in shown(member.calls.at_menu("Bob").type("l"))
    league.hub.must("expel", "ABC", "--yes")
    screen = shown(caller.wait(6000).type("\rl"))
    member.publish(member.today)  # The sync's own process does this.
    for text in (screen, bulletin(member)):
        assert "This board has been expelled from the league." in text


def test_the_bulletin_is_checked_and_is_removed_on_leaving(league, member):
    assert "Rampdoor league" in bulletin(member) and "Rampdoor league" in bulletin(league.hub)
    member.configure(bulletin_league="rampdoor.db/league")
    assert problems(member.data)
    member.configure(bulletin_league="bulletins/league")
    assert not problems(member.data)
    member.must("leave", "--yes")
    league.hub.must("leave", "--yes")
    for board in (member, league.hub):
        board.publish()
        assert not list(board.folder.glob("bulletins/league*"))


def test_the_hubs_page_links_only_to_closed_days(league, member):
    score, seed = member.play(ANN), member.deal().seed
    member.must("sync")
    assert get(league.port, "/replay/league-1").status == 403
    league.now += DAY
    member.must("sync"), member.play(BOB), member.must("sync")
    answer, scores = get(league.port, "/league"), get(league.port, "/scores")
    page = Page(answer.text.encode())
    assert page.values("href") == ["./", "replay/league-1", "scores"]
    assert page.tables[-1][1][:3] == ["1", "[ABC]Ann", str(score)] and "[ABC]Bob" in answer.text
    assert seed not in answer.text and member.deal().seed not in answer.text
    for header in ("Content-Security-Policy", "Cache-Control"):
        assert answer.headers[header] == scores.headers[header]
    assert "league" in Page(scores.text.encode()).values("href")
    statuses = [get(league.port, f"/replay/league-{number}").status for number in (1, 2, 3)]
    assert statuses == [200, 403, 404]
    watching, peeking = (SocketClient(league.port, f"/replay/league-{n}") for n in (1, 2))
    watching.expect("[ABC]Ann").close(), peeking.close()
    assert peeking.status == 403


def test_a_board_with_no_league_shows_none(tmp_path):
    SampleStore(tmp_path).store.close()
    server = Server(tmp_path, "--web-port", 0)
    try:
        caller = Client(server.port).sign_up("Ann").send("l").expect("not in a league")
        caller.send("n").expect("All is quiet").send("\rtd\r").expect("Round 1 of 5")
        caller.send("qy").expect("Game over").close()
        paths = "/scores", "/league", "/replay/league-1"
        assert [get(server.ports[-1], path).status for path in paths] == [200, 404, 404]
    finally:
        server.close()
    assert "Traceback" not in (tmp_path / "rampdoor.log").read_text()
    assert {path.stem for path in tmp_path.glob("bulletins/*")} == {
        "scores",
        "top",
        "news",
        "digest",
    }
