"""Joining and leaving, and boards whose days turn at other hours than the hub's."""

import pytest

from door.store import calendar
from door.store.calendar import Calendar
from tests.door.features.league.league import DAY
from tests.door.store.sample import ANN, BOB, TODAY, YESTERDAY, noon

TOMORROW, HOUR = "2026-03-15", 3600


def test_joining_keeps_a_deal_that_was_begun_and_gives_no_second_attempt(league):
    board = league.board("abc")
    local = board.deal().seed
    board.play(ANN)
    assert "Dice Rollers: somebody has begun" in board.must("join", league.invite("ABC")).out
    assert board.deal().seed == local and board.deal("rampcube").is_leagues
    assert board.begin(ANN) is None
    board.play(BOB), board.must("sync")
    assert board.league_table() == [] and not board.status["refused"]


def test_leaving_does_the_same_and_sends_what_waits(league):
    abc = league.member("ABC")
    dice, rampcube = abc.deal().seed, abc.deal("rampcube").seed
    abc.play(ANN), abc.must("leave", "--yes")
    assert abc.deal().seed == dice and abc.deal("rampcube").seed != rampcube
    assert abc.begin(ANN) is None and abc.report is None
    assert len(league.hub.league_table()) == 1


def test_becoming_a_hub_keeps_a_deal_that_was_begun(league):
    local = league.hub.deal().seed
    league.hub.play(ANN)
    assert league.member("ABC").deal().seed != league.hub.deal().seed == local


def test_a_members_day_turns_with_the_hubs():
    ends = noon(TODAY) + 3 * HOUR
    days = Calendar(TODAY, ends)
    moments = (ends - 25 * HOUR, ends - 1, ends, ends + DAY - 1, ends + DAY, ends - 2 * DAY)
    expected = [TODAY, TODAY, TOMORROW, TOMORROW, "2026-03-16", YESTERDAY]
    assert [*map(days.day_at, moments)] == expected
    assert days.end_of(TOMORROW) == ends + DAY


@pytest.mark.parametrize("leagues_day", [YESTERDAY, TODAY, TOMORROW])
def test_a_day_in_play_runs_its_course_whatever_the_leagues_day_is(league, leagues_day):
    board = league.board("abc")
    board.play(ANN)
    board.do(calendar.switch, Calendar(leagues_day, league.now + HOUR), league.now)
    days = [board.do(calendar.day_at, league.now + hours * HOUR) for hours in range(60)]
    assert days[:12] == [TODAY] * 12 and days == sorted(days) and days[-1] > TOMORROW


def test_a_day_that_was_played_is_not_reopened(league):
    board = league.board("abc")
    board.play(ANN)
    league.now += DAY
    board.do(calendar.switch, Calendar(TODAY, league.now + HOUR), league.now)
    assert board.today == TOMORROW


def test_a_board_with_nothing_in_play_takes_the_leagues_day_at_once(league):
    board = league.board("abc")
    board.do(calendar.switch, Calendar(YESTERDAY, league.now + HOUR), league.now)
    assert board.today == YESTERDAY
