from door.features.bulletins.publish import publish
from door.features.news.events import recent_events
from door.store import seasons
from door.store.closing import close_days
from tests.door.store.sample import ANN, BOB, CY, TODAY, YESTERDAY, member, noon

MIDNIGHT = noon(TODAY) - 12 * 3600


def digest(sample, moment=None):
    sample.do(close_days, moment := moment or noon(TODAY))
    publish(sample.data, moment)
    return (sample.folder / "bulletins" / "digest.txt").read_bytes().decode("ascii")


def test_it_tells_yesterday_and_nothing_else(sample):
    sample.finish(CY, 50, "2026-03-12"), sample.finish(CY, 77, "2026-03-12", daily=True)
    sample.finish(ANN, 300, YESTERDAY, daily=True), sample.finish(BOB, 400, YESTERDAY)
    sample.finish(CY, 999)
    text = " ".join(digest(sample).split())
    assert text.startswith(f"Rampdoor: Friday {YESTERDAY}")
    assert "Ann takes the Dice Rollers daily" in text and "Bob sets a new" in text
    assert "1. Ann, 10 points" in text
    assert "Cy takes" not in text and "Cy sets" not in text


def test_it_names_no_winner_until_the_day_has_closed(sample):
    sample.finish(ANN, 300, YESTERDAY, daily=True)
    assert "Ann takes" not in digest(sample, MIDNIGHT + 899)
    assert "Ann takes" in digest(sample, MIDNIGHT + 900)


def test_names_stay_text(sample):
    sample.configure(board_name="\x1b[2JCafé |CL")
    sample.finish(member("@HANGUP@ |DF %UN"), 300, YESTERDAY, daily=True)
    text = digest(sample)
    assert not any(code in text for code in ("@HANGUP@", "|DF", "|CL", "%UN", "\x1b"))
    assert "Cafe" in text and max(map(len, text.splitlines())) <= 79


def headlines(sample, today, kind):
    sample.turn_to(today)
    return [event.headline for event in sample.do(recent_events, today) if event.kind == kind]


def test_a_seasons_opening_and_winners_are_news(sample):
    sample.do(seasons.open_new, "Spring", noon("2026-03-12"))
    sample.finish(ANN, 300, YESTERDAY)
    sample.do(seasons.open_new, "Summer", MIDNIGHT)
    assert headlines(sample, TODAY, "season") == [
        'The season "Summer" is open!',
        'Ann wins the season "Spring" at Dice Rollers!',
        'The season "Spring" is open!',
    ]
    assert "Ann wins the season" in digest(sample)
    assert headlines(sample, "2026-03-21", "season") == []


def test_a_months_champions_are_news_once_its_last_daily_has_closed(sample):
    sample.finish(ANN, 300, "2026-02-10", daily=True), sample.finish(BOB, 400, "2026-02-11")
    assert "champion" not in digest(sample, noon("2026-03-01") - 12 * 3600 + 899)
    assert not [e for e in sample.do(recent_events, "2026-03-01") if e.kind == "champion"]
    assert headlines(sample, "2026-03-01", "champion") == [
        "Ann is the champion of February 2026!",
        "Bob wins February 2026 at Dice Rollers!",
    ]
    assert "Ann is the champion" in digest(sample, noon("2026-03-01"))
    assert headlines(sample, "2026-03-08", "champion") == []
