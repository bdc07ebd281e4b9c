"""One simulated caller, who keeps calling a door that keeps being killed, and what they saw."""

import sqlite3
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from typing import NamedTuple

from door.store import records
from door.store.database import Store
from games.dice.rules import END_ROUND, ROLL, Phase, sets_for, take
from games.protocol import NEXT
from games.record import Playback, Record, Recorder
from tests.door.calls import COUNT_MS, LEFT, RIGHT, keys_for
from tests.door.processes import RAMPDOOR, Pipes
from tests.dropfiles.files import door_sys

_PATIENCE_SECONDS = 60
_BULLETIN_ENDS = {"ans": b"\r\n", "txt": b"\r\n", "html": b"</html>\n"}


class Stored(NamedTuple):
    token: str
    finished: float | None
    recorder: Recorder


def query(folder, statement, *values):
    with closing(sqlite3.connect(folder / "rampdoor.db", timeout=_PATIENCE_SECONDS)) as db:
        return db.execute(statement, values).fetchall()


class Node:
    def __init__(self, folder, number, chance):
        self._folder, self._chance, self._name = folder, chance, f"Simulated {number:02}"
        self._game = "dice" if number % 2 else "rampcube"
        self._drop_file = folder / f"node{number}.sys"
        self._drop_file.write_bytes(door_sys(handle=self._name, user_number=number, node=number))
        self.tally, self.faults, self._rows = Counter(), [], Counter()
        self.scores_shown, self.moves_back, self.seconds_back = [], [], []
        self._token = None  # of the game last shown

    def suffer(self, kills):
        for _ in range(kills):
            self.call(killed=True)
            self._read_bulletins()

    def call(self, *, killed):
        self._door = door = Pipes([*RAMPDOOR, "door", self._drop_file, "--data", self._folder])
        self._killer = self._killed_at = self._how_far_back = None
        try:
            if killed and self._chance.random() < 0.1:
                self._kill_within(4)
            self._come_in()
            if killed:
                self._kill_within(8 if self._game == "dice" else 12)
                self._play()
        except (AssertionError, BrokenPipeError) as fault:
            if self._killed_at is None:
                self.faults.append(f"{self._name} did not expect:\n{fault}")
        if self._killer:
            self._killer.join()
            self._take_stock()
        door.close()

    def _kill_within(self, seconds):
        def kill():
            self._killed_at = time.monotonic()
            self._door.process.kill()
            self.tally["kills"] += 1

        if self._killer is None:
            self._killer = threading.Timer(self._chance.uniform(0, seconds), kill)
            self._killer.start()

    def _until(self, condition):
        self._door.until(lambda: condition(self._door.text), _PATIENCE_SECONDS)

    def _stored(self):
        with closing(Store(self._folder / "rampdoor.db")) as store:
            store.wait_for_locks(_PATIENCE_SECONDS)
            with store.transaction(write=False) as db:
                row = db.execute(
                    """SELECT games.id, games.token, finished
                       FROM games JOIN players p ON p.id = player
                       WHERE name = ? ORDER BY games.id DESC LIMIT 1""",
                    (self._name,),
                ).fetchone()
                record = row and records.read(db, row[0])
        return row and Stored(*row[1:], Playback(Record.from_text(record)).finish())

    def _come_in(self):
        stored = self._token and self._stored()
        self._until(lambda text: "to begin" in text)
        self._door.send("\r")
        self._until(lambda text: "Resume it?" in text or "Your record" in text)
        offered = "Resume it?" in self._door.text
        if self._token and not (stored and stored.finished):
            self.tally["offered" if offered else "lost"] += 1
        self._way_in = "\r" if offered else f"{self._game[0]}\r"

    def _play(self):
        while True:
            self._door.send(self._way_in)
            self._until(
                lambda text: (
                    "Round " in text or "Target " in text or "Paused" in text or "Level " in text
                )
            )
            self._token, _, recorder = self._stored()
            (self._play_dice if self._game == "dice" else self._play_rampcube)(recorder)
            self._how_far_back = None
            self._read_the_score()
            self._way_in = f"{self._game[0]}\r"

    def _play_dice(self, recorder):
        """The same moves are made here, so each screen is checked against the stored seed."""

        def how_far_back(stored):
            shown = recorder.move_count - (not _shows(self._door.text, recorder.game))
            self.moves_back.append(max(0, shown - stored.move_count))

        self._until(lambda text: _shows(text, recorder.game))
        self._how_far_back = how_far_back
        while not recorder.game.over:
            time.sleep(self._chance.uniform(0.02, 0.3))
            recorder.play(move := _dice_move(recorder.game))
            self._door.send(keys_for(move))
            self._until(lambda text: _shows(text, recorder.game))

    def _play_rampcube(self, recorder):
        def how_far_back(stored):
            if stored.game.running or stored.move_count == recorder.move_count:
                played = max(0, self._killed_at - began)
                self.seconds_back.append(played - (stored.game.now - recorder.game.now) / 1000)

        if recorder.game.running or not recorder.move_count:
            # A resumed game's clock starts only after the count.
            began = time.monotonic() + (COUNT_MS / 1000 if recorder.game.running else 0)
            self._how_far_back = how_far_back
            self._door.send("\r")
            for _ in range(self._chance.randrange(80)):
                self._door.send(self._chance.choice([LEFT, RIGHT, LEFT, RIGHT, " "]))
                time.sleep(0.25)
                self._door.read(0)
        self._how_far_back = None
        self._door.send("qy")

    def _read_the_score(self):
        self._until(lambda text: "Game over" in text)
        while "Your record" not in (before := self._door.text):
            self._note_any_score()
            self._door.send("\r")
            self._until(lambda text, before=before: text != before)

    def _note_any_score(self):
        if "Game over:" in self._door.text:
            self.scores_shown.append((self._token, self._door.emulator.number_after("Score")))

    def _take_stock(self):
        door = self._door.to_the_end()
        self._note_any_score()
        if complaint := door.process.stderr.read():
            self.faults.append(f"{self._name}'s door wrote {complaint!r}")
        if self._how_far_back:
            stored = self._stored()
            self.tally["lost"] += not stored or stored.token != self._token
            self._how_far_back(stored.recorder)

    def _read_bulletins(self):
        for suffix, end in _BULLETIN_ENDS.items():
            with suppress(FileNotFoundError):
                content = (self._folder / f"bulletins/scores.{suffix}").read_bytes()
                self.tally["bulletins"] += 1
                # The tables only grow here, so one with fewer rows than before has been cut short.
                rows = content.count(b"\n")
                self.tally["torn"] += not content.endswith(end) or rows < self._rows[suffix]
                self._rows[suffix] = rows


def _dice_move(game):
    if game.phase is Phase.CHOOSING:
        return END_ROUND if game.stuck else take(sets_for(game.board, game.roll)[0])
    return ROLL if game.in_round else NEXT


def _shows(text, game):
    if game.over:
        return "Game over" in text
    words = {Phase.ROLLING: "Press Space", Phase.CHOOSING: f"Roll {game.roll} "}
    wanted = (
        f"Round {game.round} of",
        f"Score {game.score}",
        words.get(game.phase, "points. Press"),
    )
    return all(each in text.replace("\n", " \n") for each in wanted)
