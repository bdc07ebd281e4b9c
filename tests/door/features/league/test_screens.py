"""What callers see of a report, on a board whose hub is never called."""

import json

import pytest

from ansi_art.colours import MAGENTA
from door.features.bulletins.publish import publish
from door.features.league import lease
from door.features.league.routes import league_page
from door.features.news import outbox
from door.features.news.sender import as_json
from tests.door.calls import DAY, DOWN, LEFT, RIGHT, UP, Board
from tests.door.features.league.league import dice_daily
from tests.door.features.league.reports import (
    EMPTY,
    ODD_NAME,
    SEED,
    full_report,
    join_with,
    odd_report,
)
from tests.door.page_reader import Page
from tests.door.store.sample import TODAY, YESTERDAY
from tests.door.ui.test_mouse import with_mouse


@pytest.fixture
def board(tmp_path, monkeypatch):
    monkeypatch.setattr(lease, "is_due", lambda db, now: False)
    board = Board(tmp_path)
    join_with(board, full_report())
    yield board
    board.close()


def shown(caller):
    return "\n".join(caller.session.screen.draw().lines())


def highlighted(caller):
    rows = caller.session.screen.draw().rows[6:21]
    return [row[::2].decode("cp437").split()[1] for row in rows if row[21] >> 4 == MAGENTA]


def bulletin(board, name="league.txt"):
    publish(board.data, board.time)
    return (board.data.path / "bulletins" / name).read_text("cp437")


def ghost_of(caller):
    return caller.session.screen._ghost.name


def test_only_a_board_in_a_league_lists_it(board):
    caller = with_mouse(board)
    assert "Best games" in shown(caller.click("The league"))
    assert "sound is on" in shown(caller.type("\r").click("sound is off"))
    board.sql("DELETE FROM league")
    caller = board.at_menu()
    assert "league" not in shown(caller)
    assert caller.type("l").call.status_message == "This board is not in a league."


def test_the_tabs_and_the_callers_own_rows(board):
    caller = with_mouse(board, "Sampler").type("l")
    assert highlighted(caller) == ["[HOME]Sampler"] * 2
    assert "19. [HOME]Sampler" in shown(caller), "one who is far down takes the last row"
    assert "These tables are less than a minute old." in shown(caller)
    assert "20. [CAVE]Simulated 20" in shown(caller.type(DOWN * 9))
    assert " 1. [ATTIC]Simulated 1 " in shown(caller.type(UP * 9))
    assert highlighted(caller.type(RIGHT)) == ["[HOME]Sampler", "HOME"]
    assert "2026-02" in shown(caller.click("Champions"))
    assert f"Rampcube - {YESTERDAY}" in shown(caller.type(LEFT * 3))
    assert "Rampcube - 2026-03-12" in shown(caller.type("nnn"))


def test_plain_text(board):
    caller = board.at_menu("Sampler", ansi=False)
    assert b"L: The league" in caller.received
    assert b"3. [HOME]Sampler, " in (today := caller.sent_for("l")) and b"(yours)" in today
    assert b"HOME, 183 points, 25 played, 3 wins (yours)" in caller.sent_for("s")
    assert b"NORTH, 192 points in February 2026" in caller.sent_for("c")
    assert b"Picked: 2. [HOME]Sampler" in caller.sent_for("b+")


def test_a_closed_days_game_is_watched_and_raced_but_todays_is_not(board):
    caller = with_mouse(board).type("lw")
    assert caller.call.status_message.startswith("No peeking!")
    assert "no replay" in shown(caller.type("b").click("2. [HOME]Sampler").click("»"))
    assert type(caller.type("\r" + UP + "w").session.screen).__name__ == "Replay"
    assert ghost_of(caller.type("qg\r")) == "[NORTH]Simulated 2"
    assert "You lose by" in shown(caller.type("qy"))
    assert board.sql("SELECT * FROM races") == board.sql("SELECT * FROM games") == []


def test_a_closed_day_that_is_suspended_here_is_only_for_those_who_completed_it(board):
    board.time -= DAY
    board.at_menu("Done").type("td\r").play_record(dice_daily(SEED, 0).record()).exit()
    board.sql("UPDATE attempts SET completed = 1")
    board.at_menu("Suspended").type("td\r ").hang_up()
    board.time += DAY / 4 + 60  # The league's day ends at six.
    for key in "wg":
        assert "No peeking!" in shown(board.at_menu("Other").type(f"lb{key}"))
    assert "Race the ghost" in shown(board.at_menu("Done").type("lbg"))
    with board.data.store.transaction(write=False) as db:
        links = Page(league_page(db, board.time, board.data)).values("href")
    assert links == ["./", "replay/league-51", "scores"], "only the day before has a replay"


@pytest.mark.parametrize("report", [EMPTY, odd_report()], ids=["empty", "odd"])
def test_any_report_stays_text(board, report):
    join_with(board, report)
    caller = board.at_menu().type("l")
    for keys in ("t", DOWN, "s", "c", "b", DOWN, "n", UP):
        canvas = caller.type(keys).session.screen.draw()
        assert caller.session.screen.describe()
        assert "q" not in {region.key for region in canvas.regions}
        assert "pinball" not in shown(caller)
    text = bulletin(board)
    for code in ("@HANGUP@", "|DF", "%UN"):
        assert code not in text + bulletin(board, "league.ans")
    assert max(map(len, text.splitlines())) <= 79
    with board.data.store.transaction(write=False) as db:
        page = Page(league_page(db, board.time, board.data))
    assert "b" not in dict(page.elements)
    if report is not EMPTY:
        assert "[X][Q] @HANGUP@|DF%UN <b>&" in shown(caller) and ODD_NAME in page.texts["bdi"]
        assert "-1000000000 999999999" in text
        assert shown(caller.type("\rn")).count("LEAGUE") == 1 and "Too " not in shown(caller)


def test_old_tables_do_not_look_like_a_quiet_day(board):
    join_with(board, EMPTY)
    board.time += 2 * DAY
    for text in (shown(board.at_menu().type("l")), bulletin(board)):
        assert "Today's tables have not come yet." in text
    assert "These tables are 2 days old." in shown(board.callers[0])
    assert "Nobody yet" not in shown(board.callers[0])
    assert f"These tables are from {TODAY} 12:00." in bulletin(board)


def test_a_board_that_must_upgrade_is_not_called_broken(league):
    member = league.member("ABC")
    league.hub.sql("UPDATE league_deals SET rules = 99")
    assert "upgrade" in member.run("sync").err
    assert "broken" not in (member.folder / "bulletins/league.txt").read_text()


def test_the_ghost_is_the_leagues_leader_unless_a_better_game_waits_here(board):
    assert ghost_of(board.at_menu("Ann").type("td\r")) == "[ATTIC]Simulated 1"
    board.callers[0].play_record(dice_daily(SEED).record())
    assert ghost_of(board.at_menu("Equal").type("td\r")) == "[ATTIC]Simulated 1"
    board.sql("UPDATE games SET score = score + 1 WHERE finished")
    assert ghost_of(board.at_menu("Bob").type("td\r")) == "Ann"
    board.sql("UPDATE league_outbox SET refusal = 'struck'")
    assert ghost_of(board.at_menu("Cy").type("td\r")) == "[ATTIC]Simulated 1"
    board.sql("UPDATE league_records SET record = replace(record, ?, 'another')", SEED)
    assert ghost_of(board.at_menu("Di").type("td\r")) == "Ann"


def test_a_member_does_not_promise_midnight(board):
    caller = board.at_menu()
    assert "The same deal for everyone, for 6 hours." in shown(caller.type("t"))
    assert "A new daily challenge is dealt in 6 hours" in shown(caller.type("\rq"))


def test_the_leagues_news_is_told_once_and_apart_from_the_boards_own(board):
    board.time -= DAY
    board.at_menu("Ann").type("td\r").play_dice()
    board.time += DAY
    for text in (shown(board.at_menu().type("n")), bulletin(board, "news.txt")):
        assert text.count("[NORTH]Simulated 2 wins the league's Dice Rollers daily!") == 1
        assert "Ann takes the Dice Rollers daily on this board!" in text
    with board.data.store.transaction(write=True) as db:
        outbox.follow_setting(db, True, board.time - DAY)
        sent = []
        while this := outbox.begin_try(db, TODAY, board.time, 1):
            outbox.end_try(db, this, None)
            sent.append(this.event)
    ids = [json.loads(as_json(event, ""))["id"] for event in sent if event.kind == "league"]
    assert ids == ["league-daily-1"]
