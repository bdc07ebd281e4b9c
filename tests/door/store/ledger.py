"""A data folder whose store a test fills directly, without making calls."""

import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count

from door.bulletins.publish import publish
from door.home import Home
from door.names import BBS, TELNET, identify
from door.store import games, players, tables
from door.store.games import Entry
from games.catalogue import KINDS

TODAY, YESTERDAY = "2026-03-14", "2026-03-13"


def member(name, number="1"):
    return identify(BBS, name, number=number)


ANN, BOB, CY = member("Ann"), member("Bob", "2"), member("Cy", "3")


def noon(day):
    return datetime.fromisoformat(f"{day}T12:00").timestamp()


def entry(token="t", score=0, **more):
    return Entry(token, "dice", False, TODAY, "", score)._replace(**more)


class Ledger:
    def __init__(self, folder):
        self.home = Home(folder)
        self.home.make_folder()
        self.folder, self.store = folder, self.home.store
        self._serial = count(1)
        self.store.check()
        self.store._db.execute("PRAGMA synchronous = OFF")

    def do(self, work, *arguments):
        with self.store.transaction(write=True) as db:
            return work(db, *arguments)

    def sql(self, statement, *values):
        return self.do(lambda db: db.execute(statement, values).fetchall())

    def account(self, name, password_hash="hash"):
        who = identify(TELNET, name)
        assert self.do(players.sign_up, who, password_hash)
        return who

    def finish(self, who, score, day=TODAY, **more):
        """Store a finished game, a second later than the one before, and return its ID."""
        serial = next(self._serial)
        game = entry(f"t{serial}", score, day=day, finished=noon(day) + serial)._replace(**more)
        assert self.do(games.write, who, 1, game)
        return self.sql("SELECT id FROM games WHERE token = ?", game.token)[0][0]

    def keep(self, who, match, day=TODAY, **more):
        """Store a real game, finished or not."""
        game, record = match.game, match.record().to_text()
        state = {"game": match.kind.name, "record": record, "reach": game.reach}
        unfinished = {} if game.over else {"finished": None}
        return self.finish(who, day=day, **{"score": game.score} | state | unfinished | more)

    def table(self, period="all", game="dice", length=10):
        found = self.do(tables.table, KINDS[game], tables.Period(period, ""), length)
        return [(score.name, score.score) for score in found.scores]

    def configure(self, **settings):
        self.home.settings = self.home.settings._replace(**settings)

    def publish(self, today=TODAY):
        return publish(self.home, today)

    def bulletin(self, suffix="txt"):
        return (self.folder / "bulletins" / f"scores.{suffix}").read_bytes()

    @contextmanager
    def locked(self, kind="IMMEDIATE"):
        """As by another process. An IMMEDIATE lock lets readers in, and an EXCLUSIVE one not."""
        with closing(sqlite3.connect(self.store.path, isolation_level=None)) as other:
            other.execute(f"BEGIN {kind}")
            yield other
