"""Reports of simulated players, and a board that holds one as if it had just synced."""

from itertools import count

from door.features.league import membership
from door.features.league.packets import Champions, DayTable, News, Place, Report, StandingRow
from door.store import calendar
from door.store.calendar import days_after
from tests.door.features.league.league import DAY, dice_daily
from tests.door.store.sample import TODAY, YESTERDAY, noon

SEED = "5eed" * 8
ODD_NAME = "[X][Q] @HANGUP@|DF%UN <b>&" + "W" * 22
EMPTY = Report(
    TODAY, [DayTable(TODAY, game, 0, []) for game in ("dice", "rampcube")], [], [], [], []
)
_TAGS = ("ATTIC", "NORTH", "HOME", "CAVE")
_NAMES = [f"[{_TAGS[number % 4]}]Simulated {number + 1}" for number in range(20)]
_NAMES[2] = "[HOME]Sampler"


def full_report():
    ids, best, tables = count(1), dice_daily(SEED).game.score, []
    for days_ago in range(3):
        for turn, (game, top, reach) in enumerate((("dice", best, 5), ("rampcube", 2450, 6))):
            first = 0 if days_ago == turn == 0 else 4 * turn + days_ago
            names = (_NAMES[first:] + _NAMES[:first])[: 5 if days_ago else 20]
            places = [
                Place(rank, next(ids), name, top - top // 25 * (rank - 1), reach)
                for rank, name in enumerate(names, 1)
            ]
            tables.append(DayTable(days_after(TODAY, -days_ago), game, 20, places))
    players, boards = _standing(_NAMES), _standing(_TAGS)
    champions = [Champions(f"2026-0{3 - n}", [players[n]], [boards[n]]) for n in (1, 2)]
    headline = f"{_NAMES[1]} wins the league's Dice Rollers daily!"
    news = [News("daily-1", TODAY, headline, f"Of 20 players, none did better than {best} points.")]
    return Report(TODAY, tables, players, boards, champions, news)


def _standing(names):
    return [
        StandingRow(rank, name, 210 - 9 * rank, 28 - rank, 9 // rank)
        for rank, name in enumerate(names, 1)
    ]


def odd_report():
    """It is within the protocol's limits, and is nothing that our own hub would send."""
    most = 10**7 - 1
    places = [Place(most, 1, ODD_NAME, -(10**9), 10**9 - 1), Place(0, 1, "", 0, 0)] * 9
    tables = [
        DayTable(day, game, most, places)
        for day in (TODAY, YESTERDAY, YESTERDAY, "2999-01-01")
        for game in ("dice", "pinball")
    ]
    rows = [StandingRow(1, ODD_NAME, most, most, most)] * 3
    champions = [Champions("2999-12", rows, []), Champions("2000-01", [], rows)]
    news = [News("a", TODAY, ODD_NAME, "x" * 200)] * 2 + [News("b", TODAY, " ", "")]
    news += News("c", "2999-01-01", "Too soon", ""), News("d", "2000-01-01", "Too late", "")
    return Report(TODAY, tables, rows, rows, champions, news)


def join_with(board, report):
    """Only Dice Rollers is dealt, and each of its games with the best score has a record."""
    recorder = dice_daily(SEED)
    records = {
        game_id: recorder.record().to_text()
        for game_id, (table, place) in report.watchable().items()
        if (table.game, place.score) == ("dice", recorder.game.score)
    }
    with board.data.store.transaction(write=True) as db:
        membership.begin(db, "HOME", "http://127.0.0.1:1/hub/", "s" * 32)
        db.execute("UPDATE league SET last_heard = ?", (noon(report.day),))
        calendar.follow_league(db, report.day, noon(report.day) + DAY / 4)
        membership.store_report(db, report, records)
        deal = report.day, SEED, recorder.rules
        db.execute("REPLACE INTO league_deals VALUES (?, 'dice', ?, ?)", deal)
