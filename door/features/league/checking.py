"""Replays a daily that has come from another board. A hub and a member both trust no other."""

import time

from door.board.log import log
from door.features.league import limits
from games.protocol import DAILY_START, UnknownRules
from games.record import DamagedRecord, Playback, Record, Recorder, RulesCrashed

_STEPS_BETWEEN_PAUSES = 48


class NotCounted(Exception):
    """Its text is the reason, which the member's sysop is shown."""


class TryAgain(Exception):
    """The fault is this machine's or this release's, and not the game's."""


def replay_daily(text: str, game: str, seed: str | None, rules: int | None) -> Recorder:
    """It must have that seed and that version of the rules, where those are known."""
    try:
        record = Record.from_text(text)
        if record.game != game or record.start != DAILY_START:
            raise NotCounted("it did not start as that game's daily does")
        if seed not in (None, record.seed):
            raise NotCounted("it was not played on the league's deal")
        if rules not in (None, record.rules):
            raise NotCounted(f"it was not played under version {rules} of the rules")
        recorder = _play_back(record)
    except UnknownRules:
        raise NotCounted("its rules are not in this release") from None
    except RulesCrashed as error:
        # A fault in one game's rules must not hold up everything else that was sent with it.
        log.error("league: replaying a game of %s crashed: %.200r", game, error.__cause__)
        raise TryAgain from None
    except DamagedRecord as error:
        raise NotCounted(f"its record is not a legal game: {error}"[:200]) from None
    if not recorder.game.over:
        raise NotCounted("its moves stop before the game ends")
    if recorder.relaxed:
        raise NotCounted("it is a relaxed game")
    return recorder


def _play_back(record: Record) -> Recorder:
    playback, deadline = Playback(record), time.thread_time() + limits.REPLAY_SECONDS
    while not playback.done:
        playback.step()
        if playback.recorder.move_count % _STEPS_BETWEEN_PAUSES == 0:
            if time.thread_time() > deadline:
                raise NotCounted("it takes too long to replay")
            # Hands the interpreter to the hub's callers, who would otherwise wait 5 ms for it
            # after each of their reads and writes.
            time.sleep(0)
    return playback.recorder
