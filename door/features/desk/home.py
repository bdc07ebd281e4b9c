"""The desk's first page, which says how the board is."""

from datetime import timedelta
from functools import partial

from door.board import time_zone
from door.board.errors import as_sentence
from door.console.sysop import Sysop, system_user
from door.features.backups.nights import last_backup
from door.features.desk import announcements, faults, league, players, seasons, settings
from door.features.desk.access import may_open
from door.features.desk.desk import Desk, Offer, Sheet
from door.features.league.view import how_long
from door.session.call import Call
from door.session.endings import LEFT, Ending
from door.session.screen import Action
from door.store.database import Database
from door.store.players import PlayerId
from door.ui.blocks import Labelled
from door.ui.keys import Keys
from games.words import counted

_PARTS = (
    ("p", "Players", players.find_player),
    ("w", "Who is on", players.who_is_on),
    ("a", "Announce", announcements.show),
    ("s", "Seasons", seasons.show),
    ("l", "League", league.show),
    ("e", "Settings", settings.show),
    ("f", "Faults", faults.show),
)


async def open_at_console(call: Call, warning: str = "") -> Ending:
    """Whoever can run the command can already write the store, and so needs no grant."""
    call.tell(as_sentence(warning))
    await _visit(Desk(call, f"{system_user()} line=desk", lambda db: True))
    return LEFT


async def open_in_call(call: Call) -> None:
    info, player = call.info, call.player
    line = f"{info.line}:{info.address}" if info.address else info.line
    number = f" id={player.id}" if isinstance(player, PlayerId) else ""
    who = f"player={call.name!r}{number} line={line}"
    await _visit(Desk(call, who, lambda db: may_open(db, info, player)))


async def _visit(desk: Desk) -> None:
    async def first_page() -> Sheet:
        facts = [Labelled(label, [words]) for label, words in await desk.work(_how_the_board_is)]
        offers = [Offer(key, label, partial(show, desk)) for key, label, show in _PARTS]
        return _Home(desk.call, "The sysop's desk", facts, offers)

    await desk.attempt(lambda: desk.keep_showing(first_page))


class _Home(Sheet):
    def keys(self) -> Keys:
        """Not Enter, or one too many would close the desk."""
        return [Action("q", "close the desk", self.closing(None), also=("esc",))]


def _how_the_board_is(sysop: Sysop) -> list[tuple[str, str]]:
    now = sysop.clock()
    with sysop.reading() as db:
        week, link = _week(db, now), league.summary(db, now)
    backup = last_backup(sysop.folder)
    return [
        ("This week", week),
        ("Last backup", f"{how_long(now - backup.time).capitalize()} ago." if backup else _NONE),
        ("League", link),
        ("Faults", faults.summary(sysop)),
    ]


_NONE = "There is none in backups/ yet."


def _week(db: Database, now: float) -> str:
    first = str(time_zone.day_of(now) - timedelta(days=6))
    query = "SELECT coalesce(sum(calls), 0) FROM calls_by_day WHERE day >= ?"
    (calls,) = db.execute(query, (first,)).fetchone()
    games, people = db.execute(
        """SELECT count(*), count(DISTINCT player) FROM games INDEXED BY games_finished
           WHERE finished IS NOT NULL AND date >= ?""",
        (first,),
    ).fetchone()
    return f"{counted(calls, 'call')}, and {counted(games, 'game')} by {counted(people, 'player')}."
