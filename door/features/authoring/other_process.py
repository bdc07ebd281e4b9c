"""Replays games in a second process, as another node or a league's hub would."""

import os
import pickle
import subprocess
import sys

from games.catalogue import GAMES
from games.plug_ins import Unfit
from games.protocol import Game
from games.record import DamagedRecord, Playback, Record, Recorder
from games.spec import GameSpec


def figures(game: Game) -> object:
    return game.score, game.reach, game.stage, game.over, game.running, game.now, game.milestone


def check_in_another_process(spec: GameSpec, played: list[Recorder]) -> None:
    """Python seeds `hash` afresh in each, and so the order of a set of strings."""
    games = [(recorder.record(), figures(recorder.game)) for recorder in played]
    environment = {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "random"}
    other = subprocess.run(
        [sys.executable, "-m", __name__],
        input=pickle.dumps((spec, games)),
        capture_output=True,
        env=os.environ | environment,
        check=False,
    )
    if other.returncode:
        raise Unfit(other.stderr.decode(errors="replace").strip().rpartition("\n")[2])


def _plays_the_same(record: Record, wanted: object) -> bool:
    try:
        return figures(Playback(record).finish().game) == wanted
    except DamagedRecord:
        return False


if __name__ == "__main__":
    spec, games = pickle.load(sys.stdin.buffer)
    GAMES.registered[spec.name] = spec
    if not all(_plays_the_same(*game) for game in games):
        sys.exit(
            "it takes chance from outside the seed: its records play differently in another "
            "process. Use games.chance.draw, and neither hash nor the order of a set"
        )
