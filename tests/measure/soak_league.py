"""A hub and its members play a simulated week, through crashes, bad links and restores."""

import json
import os
import random
import signal
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

from door.store import records
from door.store.database import Store
from games.chance import daily_seed
from games.protocol import DAILY_START, QUIT
from games.record import Playback, Record
from tests.door.calls import keys_for
from tests.door.features.league.league import DAY, LeagueBoard
from tests.door.processes import RAMPDOOR, ROOT, Pipes
from tests.door.store.sample import member
from tests.dropfiles.files import door_sys
from tests.measure.players import PLAYERS, play_rampcube
from tests.measure.soak_league_world import Mischief, World
from tests.measure.soak_node import _dice_move, _shows, query

_DAYS, _BOARDS_AT_ONCE, _PATIENCE_SECONDS = 7, 7, 60
# In this week the hub's clocks go forward, a month ends, and its champions are named.
_START = datetime(2027, 3, 27, 7, tzinfo=UTC).timestamp()
# The evenings of each backup and its restore. The hub's is too old for a late game to count. A
# game that both ends have lost cannot come back, so the members' are made after that.
_HUB_BACKUP, _HUB_RESTORE, _MEMBERS_BACKUP, _MEMBERS_RESTORE = 0, 3, 3, 5
_HUBS_ZONE = "CET-1CEST,M3.5.0,M10.5.0/3"
_MEMBERS_ZONES = (_HUBS_ZONE, "UTC", "HST10", "JST-9", "IST-5:30", "LINT-14")


class Board:
    def __init__(self, world, folder, zone, chance):
        self.world, self.folder, self.tag, self._chance = world, folder, folder.name, chance
        folder.mkdir()
        (folder / "time-zone.txt").write_text(f"{zone}\n")
        (folder / "rampdoor.toml").write_text("log_kilobytes = 65536\n")
        self._direct = LeagueBoard(world, folder)
        self.faults, self.played = [], []
        self.lost_in_restore = []

    def run(self, *words):
        command = [*RAMPDOOR, *words, "--data", self.folder]
        environment = os.environ | self.world.environment
        done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
        if done.returncode:
            self.faults.append(f"{self.tag}: {words[:2]} said {done.stderr}")
        return done.stdout

    def play_the_day(self, mischief):
        callers = 2 if self._chance.random() < 0.2 else 1
        with ThreadPoolExecutor() as nodes:
            list(nodes.map(lambda node: self._call_until_played(mischief, node), range(callers)))

    def _call_until_played(self, mischief, node):
        """A caller whose door is killed calls again."""
        for _ in range(20):
            door = self._open_door(node)
            mischief.doors.add(door.process)
            try:
                self._play(door, node)
                return
            except (AssertionError, BrokenPipeError) as fault:
                mischief.doors.discard(door.process)
                if not _was_killed(door):
                    self.faults.append(f"{self.tag}'s caller did not expect:\n{fault}")
                    return
            finally:
                mischief.doors.discard(door.process)
                _hang_up(door)
        self.faults.append(f"{self.tag}'s caller never finished")

    def _open_door(self, node, *, daily=True):
        drop_file = self.folder / f"node{node}.sys"
        drop_file.write_bytes(
            door_sys(handle=f"Caller {node}", user_number=node + 1, node=node + 1)
        )
        command = [*RAMPDOOR, "door", drop_file, "--data", self.folder]
        return Pipes(command + ["--game", "dice", "--daily"] * daily, **self.world.environment)

    def _play(self, door, node):
        """Dice Rollers, with sets picked in no skilful way, for two rounds."""
        starts = ("Enter play", "Resume it?", "had today's attempt")
        door.until(lambda: any(words in _words(door) for words in starts), _PATIENCE_SECONDS)
        if "had today's attempt" in door.text:
            return
        door.send("\r")
        while "Round " not in door.text:
            before = door.text
            door.until(lambda before=before: door.text != before, _PATIENCE_SECONDS)
            if "Enter play" in _words(door) and "Round " not in door.text:
                door.send("\r")  # The league's deal came while the opening was on the screen.
        day, recorder = self._game_in_play(node)
        if node == 0:
            self._put_in_a_rampcube_daily()
        game = recorder.game
        while not game.over:
            door.until(lambda: _shows(door.text, game), _PATIENCE_SECONDS)
            is_enough = game.round > 1 and self._chance.random() < 0.25
            recorder.play(move := QUIT if is_enough else _dice_move(game))
            door.send(keys_for(move))
        door.expect("Game over", _PATIENCE_SECONDS)
        self.played.append((f"Caller {node}", day, "dice", game.score))

    def _game_in_play(self, node):
        with closing(Store(self._direct.store.path)) as store, store.transaction(write=False) as db:
            game_id, day = db.execute(
                """SELECT g.id, day FROM games g JOIN players p ON p.id = player
                   WHERE name = ? ORDER BY g.id DESC""",
                (f"Caller {node}",),
            ).fetchone()
            return day, Playback(Record.from_text(records.read(db, game_id))).finish()

    def _put_in_a_rampcube_daily(self):
        """A real one lasts minutes. This one goes out with whatever sync a door starts next."""
        player = member("Cuber", "99")
        if snapshot := self._direct.begin(player, "rampcube"):
            skill = PLAYERS["casual"]._replace(reaction_ms=self._chance.randrange(200, 700))
            recorder = play_rampcube(skill, Record.from_text(snapshot.record).seed, DAILY_START)
            score = self._direct.end(player, snapshot, recorder)
            self.played.append(("Cuber", snapshot.day, "rampcube", score))

    def look_in_if_behind(self):
        """Somebody calls and plays nothing, which is enough to start a sync."""
        waiting = "league_outbox JOIN games ON id = game_id WHERE refusal IS NULL AND day < ?"
        if query(self.folder, f"SELECT 1 FROM {waiting}", self._direct.today):
            _hang_up(self._open_door(0, daily=False).expect("to begin").send("\r").expect("record"))

    def back_up(self):
        self.run("backup", self.folder.with_suffix(".db"))

    def restore(self):
        before = self.finished_dailies()
        self.run("restore", self.folder.with_suffix(".db"), "--yes")
        after = self.finished_dailies()
        self.lost_in_restore += [each for each in before if each not in after]

    def finished_dailies(self):
        """Each is a name, a day, a game and a score, and then the seed that it was played on."""
        rows = query(
            self.folder,
            """SELECT name, day, game, score, record FROM games JOIN players p ON p.id = player
               WHERE daily AND finished""",
        )
        return [(row[:4], Record.from_text(row[4]).seed) for row in rows]


def _words(door):
    return " ".join(door.text.replace("[", " ").replace("]", " ").split())


def _was_killed(door):
    try:
        return door.process.wait(2) == -signal.SIGKILL
    except subprocess.TimeoutExpired:
        return False


def _hang_up(door):
    try:
        door.process.communicate(timeout=_PATIENCE_SECONDS)
    finally:
        door.close()


def run(report, folder, members, seed):
    began, world = time.monotonic(), World(folder / "world", _START)
    zones = {f"B{n}": _MEMBERS_ZONES[n % len(_MEMBERS_ZONES)] for n in range(members)}
    # The hub comes last, because opening a board puts this process in its zone, and only the hub's
    # day depends on that.
    boards = [
        Board(world, folder / tag, zone, random.Random(f"{seed} {tag}"))
        for tag, zone in (zones | {"HUB": _HUBS_ZONE}).items()
    ]
    hub = boards[-1]
    mischief = Mischief(world, hub.folder, random.Random(seed))
    try:
        tables = _play_the_week(world, mischief, boards, random.Random(seed))
    finally:
        mischief.close()
        stuck = world.wait_for_syncs()
    faults = [fault for board in boards for fault in board.faults]
    for fault in faults:
        print(fault)
    harm = ", ".join(f"{count} {what}" for what, count in sorted(mischief.tally.items()))
    notes = f"{len(boards)} boards for {_DAYS} days in {time.monotonic() - began:.0f} s; {harm}"
    report.row("League calls and commands that went wrong", len(faults), 0, notes=notes)
    _report_counting(report, boards)
    notes = f"{len(tables[-1]['tables'])} tables, the standings, champions and news"
    different = sum(each != tables[-1] for each in tables)
    report.row("Boards whose tables are not the hub's", different, 0, notes=notes)
    report.row("Syncs left running", stuck, 0, notes=f"{world.syncs_seen} were started by doors")
    log = "".join((board.folder / "rampdoor.log").read_text() for board in boards)
    report.row("Tracebacks in the boards' logs", log.count("Traceback"), 0)


def _play_the_week(world, mischief, boards, chance):
    """Return each board's tables at the end."""
    *members, hub = boards
    with ThreadPoolExecutor(_BOARDS_AT_ONCE) as pool:

        def everywhere(work, where=boards):
            return list(pool.map(work, chance.sample(where, len(where))))

        def join(board):
            board.run(
                "league", "join", hub.run("league", "invite", board.tag, "--url", mischief.url)
            )

        everywhere(join, members)
        for day in range(_DAYS):
            mischief.is_on = True
            everywhere(lambda board: board.play_the_day(mischief))
            mischief.calm()
            # A game counts for only two days, so the link works for a while on each evening.
            world.wait_for_syncs()
            world.jump_to(_START + day * DAY + 12 * 3600)
            everywhere(Board.look_in_if_behind)
            world.wait_for_syncs()
            if day == _HUB_BACKUP:
                hub.back_up()
            if day == _HUB_RESTORE:
                hub.restore()
            if day == _MEMBERS_BACKUP:
                everywhere(Board.back_up, members[::3])
            if day == _MEMBERS_RESTORE:
                everywhere(lambda board: board.run("league", "sync"), members[::3])
                everywhere(Board.restore, members[::3])
            world.jump_to(_START + (day + 1) * DAY)
        for _ in range(2):  # The first round sends what waits, and the second fetches the result.
            everywhere(lambda board: board.run("league", "sync"))
        return list(pool.map(lambda b: json.loads(b.run("league", "scores", "--json")), boards))


def _report_counting(report, boards):
    """A game's seed says whether it should count, whatever its board's outbox made of it."""
    hub = boards[-1].folder
    ((secret,),) = query(hub, "SELECT secret FROM league")
    due, local, lost = Counter(), 0, 0
    for board in boards:
        finished = board.finished_dailies()
        lost += len(set(board.played) - {game for game, _ in finished + board.lost_in_restore})
        # The hub's own callers' games were only ever in the store that was replaced.
        for game, seed in finished + (board.lost_in_restore if board.folder != hub else []):
            if daily_seed(secret, game[2], game[1]) == seed:
                due[board.tag, *game] += 1
            else:
                local += 1
    counted = Counter(
        query(
            hub,
            """SELECT tag, name, day, game, score FROM league_games g
               JOIN league_players p ON p.id = g.player JOIN league_boards b ON b.id = p.board""",
        )
    )
    assert due, "nobody played on the league's deal"
    report.row("Finished dailies missing from their own board", lost, 0)
    notes = f"{due.total()} were on the league's deals, and {local} were local; "
    restored = [board for board in boards if board.lost_in_restore]
    assert len(restored) > 1, "the restores lost nothing"
    notes += f"the hub and {len(restored) - 1} members were restored"
    wrong = (due - counted) + (counted - due)
    for game in wrong:
        print(f"{game} was played {due[game]} times, and counted {counted[game]}")
    report.row("League dailies not counted exactly once", wrong.total(), 0, notes=notes)
