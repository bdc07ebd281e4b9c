"""A real hub on loopback and its members, run by their commands on a clock that the test sets."""

import json
from contextlib import closing, suppress
from functools import cache
from itertools import count

from door.console import folder as store_access
from door.features.league import lease, membership
from door.features.league.client import SyncFailed, call_hub
from door.features.league.envelope import Invitation
from door.features.league.packets import Entry, Request
from door.features.league.sync import sync
from door.store import calendar, dailies, games
from door.store.dailies import Beginning
from door.store.data_folder import STORE_NAME
from door.store.database import Store
from door.store.games import Snapshot
from games.catalogue import GAMES
from games.protocol import DAILY_START, QUIT
from games.record import Playback, Recorder
from tests.door.lines.threaded_server import open_web
from tests.door.store.sample import TODAY, SampleStore, noon
from tests.measure import players

DAY = 86_400


@cache
def dice_daily(seed, rounds=5):
    """The best play on this deal, which is quit after that many rounds if they are not all."""
    playback = Playback(players.play_dice(seed).record()._replace(start=DAILY_START))
    while not playback.done and playback.recorder.game.stage <= rounds:
        playback.step()
    if not playback.recorder.game.over:
        playback.recorder.play(QUIT)
    return playback.recorder


class LeagueBoard(SampleStore):
    def __init__(self, league, folder):
        super().__init__(folder)
        self.league = league
        self._tokens = count(1)

    def run(self, *words, **options):
        """Run `rampdoor league` with these words."""
        return self.league.rampdoor("league", *words, "--data", self.folder, **options)

    def must(self, *words):
        result = self.run(*words)
        assert result.status == 0, result.err
        return result

    today = property(lambda self: self.do(calendar.day_at, self.league.now))
    report = property(lambda self: self.do(membership.read_report))
    status = property(lambda self: json.loads(self.must("status", "--json").out))
    link = property(lambda self: Invitation(*self.sql("SELECT url, tag, secret FROM league")[0]))

    def deal(self, game="dice"):
        return self.do(dailies.deal_for, game, self.today)

    def begin(self, player, game="dice"):
        """Return the game's first snapshot, or None if the player has had their attempt."""
        deal = self.deal(game)
        recorder = Recorder(GAMES[game], deal.seed, DAILY_START, deal.rules)
        token, record = f"d{next(self._tokens)}", recorder.record().to_text()
        snapshot = Snapshot(token, game, True, self.today, record)
        outcome = self.do(dailies.begin, player, 1, snapshot, deal._replace(rules=recorder.rules))
        return snapshot if outcome is Beginning.BEGUN else None

    def end(self, player, snapshot, recorder):
        game, record = recorder.game, recorder.record().to_text()
        result = {"score": game.score, "reach": game.reach, "relaxed": recorder.relaxed}
        ended = snapshot._replace(record=record, finished=self.league.now, **result)
        self.do(games.write, player, 1, ended)
        return game.score

    def play(self, player, rounds=5):
        """Play today's Dice Rollers daily, and return the score."""
        return self.end(player, self.begin(player), dice_daily(self.deal().seed, rounds))

    def league_table(self, day=None, game="dice"):
        wanted = (day or self.today, game)
        tables = [table for table in self.report.tables if (table.day, table.game) == wanted]
        return [(place.name, place.score) for table in tables for place in table.places]

    def entry(self, **changes):
        """A sound entry, as a program other than ours might send it."""
        record = dice_daily(self.deal().seed).record().to_text()
        return Entry(1, "a" * 16, "Mal", self.today, "dice", record, False)._replace(**changes)

    def send(self, *entries):
        """Return the hub's answer, or its refusal."""
        ((mark,),) = self.sql("SELECT answered_mark FROM league")
        request = Request(list(entries), 0, [], mark=mark, answered_mark=mark)
        return call_hub(self.link, next(self.league.serials), request)


class League:
    def __init__(self, serve, rampdoor, tmp_path, monkeypatch):
        self.rampdoor, self._tmp_path = rampdoor, tmp_path
        self.now = noon(TODAY)
        self.serials = count(int(self.now + 400 * DAY) * 1000)
        self.started = []  # These are the folders for which a background sync was started.
        monkeypatch.setattr(store_access, "time", lambda: self.now)
        monkeypatch.setattr(lease, "start_detached", self._sync_at_once)
        self.server = serve(also=[open_web])
        self.server.server.runtime.unix_time = lambda: self.now
        self.port = self.server.server.ports[-1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.hub = LeagueBoard(self, tmp_path / "data")
        self._boards = [self.hub]

    def _sync_at_once(self, module, path):
        """This stands in for the process that a node would start."""
        self.started.append(path)
        with closing(Store(path / STORE_NAME)) as store, suppress(SyncFailed):
            sync(store, lambda: self.now)

    def invite(self, tag, *more):
        return self.hub.must("invite", tag, "--url", self.url, *more).out.strip()

    def board(self, name):
        self._boards.append(LeagueBoard(self, self._tmp_path / name))
        return self._boards[-1]

    def member(self, tag):
        board = self.board(tag)
        board.must("join", self.invite(tag))
        return board

    def close(self):
        for board in self._boards:
            board.store.close()
