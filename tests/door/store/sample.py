"""A data folder whose store a test fills directly, without making calls."""

import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count

from door.board.names import BBS, TELNET, identify
from door.features.accounts import queries as accounts
from door.features.bulletins.publish import publish
from door.features.tables import queries as tables
from door.store import dailies, games
from door.store.closing import close_days
from door.store.data_folder import DataFolder, file_stamp
from door.store.database import Store
from door.store.games import Snapshot
from games.catalogue import GAMES
from tests.door.store.quick import opened_quickly

TODAY, YESTERDAY = "2026-03-14", "2026-03-13"


def member(name, number="1"):
    return identify(BBS, name, number=number)


ANN, BOB, CY = member("Ann"), member("Bob", "2"), member("Cy", "3")


def noon(day):
    return datetime.fromisoformat(f"{day}T12:00").timestamp()


def snapshot(token="t", score=0, **more):
    return Snapshot(token, "dice", False, TODAY, "", score)._replace(**more)


class SampleStore:
    def __init__(self, folder):
        self.data = DataFolder(folder)
        self.data.make_folder()
        self.folder, self.store = folder, opened_quickly(self.data.store)
        self._serial = count(1)

    def for_a_server(self):
        """The data folder, whose connection is from now on for the server's thread alone."""
        self.store = opened_quickly(Store(self.store.path))
        return self.data

    def do(self, work, *arguments):
        with self.store.transaction(write=True) as db:
            return work(db, *arguments)

    def sql(self, statement, *values):
        return self.do(lambda db: db.execute(statement, values).fetchall())

    def account(self, name, password_hash="hash"):
        identity = identify(TELNET, name)
        assert self.do(accounts.sign_up, identity, password_hash)
        return identity

    def finish(self, identity, score, day=TODAY, **more):
        """Store a finished game, a second later than the one before, and return its ID."""
        serial = next(self._serial)
        game = snapshot(f"t{serial}", score, day=day, finished=noon(day) + serial)._replace(**more)
        self.do(games.write, identity, 1, game)
        return self.sql("SELECT id FROM games WHERE token = ?", game.token)[0][0]

    def keep(self, identity, recorder, day=TODAY, **more):
        """Store a real game, finished or not."""
        game, record = recorder.game, recorder.record().to_text()
        state = {"game": recorder.spec.name, "record": record, "reach": game.reach}
        unfinished = {} if game.over else {"finished": None}
        return self.finish(identity, day=day, **{"score": game.score} | state | unfinished | more)

    def begin_daily(self, identity, game, rules=1, call_number=1):
        deal = self.do(dailies.deal_for, game.game, game.day)._replace(rules=rules)
        return self.do(dailies.begin, identity, call_number, game, deal)

    def table(self, period="all", game="dice", length=10):
        found = self.do(tables.table, GAMES[game], tables.Period(period, ""), length)
        return [(score.name, score.score) for score in found.scores]

    def configure(self, **settings):
        """As if these had just been read from the settings file."""
        self.data.settings = self.data.settings._replace(**settings)
        self.data.settings_stamp = file_stamp(self.data.settings_path)

    def turn_to(self, today=TODAY):
        """Close the days before this one, as a call or a command at noon would."""
        self.do(close_days, noon(today))

    def publish(self, today=TODAY):
        self.turn_to(today)
        return publish(self.data, noon(today))

    def bulletin(self, suffix="txt"):
        return (self.folder / "bulletins" / f"scores.{suffix}").read_bytes()

    @contextmanager
    def locked(self, kind="IMMEDIATE"):
        """As by another process. An IMMEDIATE lock lets readers in, and an EXCLUSIVE one not."""
        with closing(sqlite3.connect(self.store.path, isolation_level=None)) as other:
            other.execute(f"BEGIN {kind}")
            yield other
