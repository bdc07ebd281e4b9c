"""What is in a spool file: a JSON list of the write's name and then its arguments.

Later releases must read these files, so a write may gain arguments only at the end, with defaults.
"""

import inspect
import json
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import Any

from door.board.names import Identity
from door.board.options import Options
from door.store import games, players, races, saves
from door.store.damage import LATEST_TIME
from door.store.games import Snapshot
from door.store.job import Job
from door.store.players import PlayerId, PlayerRef
from games.protocol import Start
from games.record import DamagedRecord, Record, is_loaded
from games.spec import NAME_PATTERN
from games.words import counted

_WRITES: dict[str, Callable[..., object]] = {
    "game": games.write,
    "save": saves.set_save,
    "initials": games.set_initials,
    "options": players.set_options,
    "arrival": players.arrive,
    "race": races.write,
}
_NAMES = {function: name for name, function in _WRITES.items()}


def can_hold(function: Callable[..., object]) -> bool:
    return function in _NAMES


def _named_arguments(function: Callable[..., object], *args: Any, **kwargs: Any) -> dict[str, Any]:
    _, *arguments = inspect.signature(function).bind("db", *args, **kwargs).arguments.items()
    return dict(arguments)


def encode(job: Job[Any]) -> str:
    arguments = _named_arguments(job.function, *job.args, **job.kwargs)
    return json.dumps([_NAMES[job.function], *arguments.values()])


def describe(job: Job[Any]) -> str:
    """Say enough that a lost score is at least on record in the log."""
    arguments = _named_arguments(job.function, *job.args, **job.kwargs)
    if snapshot := arguments.get("snapshot"):
        points = counted(snapshot.score, "point")
        return f"{arguments['player'].name}'s game of {snapshot.game} with {points}"
    return _NAMES[job.function]


def decode(content: bytes) -> tuple[Callable[..., object], tuple[object, ...]]:
    """Raise, if the file holds anything that would damage the store."""
    name, *values = json.loads(content)
    arguments = _named_arguments(_WRITES[name], *values)
    return _WRITES[name], tuple(_DECODERS[key](value) for key, value in arguments.items())


def _of_type(wanted: Any, value: Any) -> Any:
    # SQLite hands booleans back as numbers, and release 1.0 spooled some of those.
    if not isinstance(value, int if wanted is bool else wanted):
        raise ValueError(f"{value!r:.40} is the wrong kind of value")
    return value


def _named_tuple(kind: Any, values: list[Any]) -> Any:
    return kind(*map(_of_type, kind.__annotations__.values(), values))


def _time(value: Any) -> Any:
    if not 0 < _of_type(int | float, value) < LATEST_TIME:
        raise ValueError(f"{value} is an impossible time")
    return value


def _game_name(value: Any) -> Any:
    if not re.fullmatch(NAME_PATTERN, _of_type(str, value)):
        raise ValueError(f"{value!r:.40} is not the name of a game")
    return value


def _player(values: list[Any]) -> PlayerRef:
    player: PlayerRef = _named_tuple(PlayerId if isinstance(values[0], int) else Identity, values)
    return player


def _snapshot(values: list[Any]) -> Snapshot:
    snapshot: Snapshot = _named_tuple(Snapshot, values)
    if len(values) <= Snapshot._fields.index("relaxed"):
        # Release 1.0 did not say whether a game was relaxed, but its record says if it was loaded.
        with suppress(DamagedRecord):
            snapshot = snapshot._replace(relaxed=is_loaded(Record.from_text(snapshot.record).start))
    return snapshot._replace(
        game=_game_name(snapshot.game),
        day=date.fromisoformat(snapshot.day).isoformat(),
        finished=None if snapshot.finished is None else _time(snapshot.finished),
    )


def _start(value: Any) -> Start | None:
    return None if value is None else {name: _of_type(int, n) for name, n in value.items()}


# Each argument is checked and rebuilt by the name of its parameter.
_DECODERS: dict[str, Callable[[Any], object]] = {
    "player": _player,
    "call_number": lambda value: _of_type(int, value),
    "snapshot": _snapshot,
    "game": _game_name,
    "start": _start,
    "token": lambda value: _of_type(str, value),
    "initials": lambda value: _of_type(str, value),
    "options": lambda values: _named_tuple(Options, values),
    "now": _time,
    "record": lambda value: _of_type(str, value),
    "race_id": lambda value: _of_type(int, value),
    "ghost_id": lambda value: _of_type(int, value),
    "score": lambda value: _of_type(int, value),
}
