"""Bytes and lag. The real session runs on a simulated clock, so these figures repeat exactly."""

import pickle
import subprocess
import sys
from collections import deque
from typing import NamedTuple

from door.store.saves import set_save
from games.rampcube.grid import COLUMNS
from tests.door.calls import Board, Caller, keys_for, timed_moves
from tests.door.far_caller import FarCaller
from tests.door.processes import Terminal
from tests.measure.players import PLAYERS, Skill, play_dice, play_rampcube

FOUR_KEYS = Skill(reaction_ms=250, keys_a_second=4, misplaced_percent=10)
_SAMPLE_MS = 10


class Frame(NamedTuple):
    sent_at: int
    sent: bytes
    shown: list[bytes]  # once it has arrived
    game_time: int
    whole: bool


def _filmed(caller):
    film, painter, pacer = [], caller.call.terminal.display._painter, caller.call.terminal.pacer

    def frame(original=caller.session.frame):
        slow_line_is_free = pacer.catching_up and caller.now >= pacer.ready_at
        if (sent := original()) or slow_line_is_free:
            game = getattr(caller.session.screen, "_game", None)
            film.append(
                Frame(
                    caller.now, sent, painter._shown[:], game and game.now, not painter.unfinished
                )
            )
        return sent

    caller.session.frame = frame
    return film


def _curses_bytes(folder, frames, terms=("ansi", "pcansi", "linux")):
    """The cheapest of three terminal types, and of two ways to colour spaces."""
    (folder / "frames").write_bytes(pickle.dumps(frames))
    costs = {}
    for term in terms:
        for spaces in ("keep", "grey"):
            command = [
                sys.executable,
                "-m",
                "tests.measure.curses_baseline",
                folder / "frames",
                spaces,
            ]
            terminal = Terminal(command, TERM=term)
            if terminal.wait(120):
                raise subprocess.SubprocessError(terminal.process.stderr.read())
            costs[len(terminal.raw)] = term
            terminal.close()
    return min(costs.items())


def against_curses(report, folder):
    games = {
        "rampcube": ("a Rampcube level", play_rampcube(PLAYERS["casual"], "bench", levels=1)),
        "dice": ("a Dice Rollers game", play_dice("bench")),
    }
    for game, (title, recorder) in games.items():
        caller = Board(folder / game).call(seed="bench", game=game)
        film = _filmed(caller)
        caller.type("\r\x0c")  # both start from a clear screen
        film[:] = film[-1:]
        for wait, move in timed_moves(recorder.record()):
            caller.wait(wait)
            for key in [keys_for(move)] if recorder.spec.real_time else keys_for(move):
                caller.type(key).wait(0 if recorder.spec.real_time else 600)
        _compare(report, folder, title, film, 0.6)
    film = _steering_only(folder / "ramp")
    _compare(report, folder, "the ramp's motion alone", film, 0.55, after_opening=True)


def _compare(report, folder, title, film, at_most, after_opening=False):
    ours = sum(len(frame.sent) for frame in film)
    theirs, term = _curses_bytes(folder, [frame.shown for frame in film])
    if after_opening:
        # Painting the whole first screen costs ncurses as much as all the motion that follows.
        ours -= len(film[0].sent)
        theirs -= _curses_bytes(folder, [film[0].shown], [term])[0]
    notes = f"{ours:,} bytes against {theirs:,} (TERM={term}), {len(film):,} frames"
    report.row(f"Bytes for {title}, as a share of ncurses", ours / theirs, at_most, "", notes)


def _steering_only(folder):
    """25 seconds of level 1, with an arrow every 250 ms that keeps clear of the lowest tile."""
    caller = Board(folder).call(seed="bench", game="rampcube")
    film = _filmed(caller)
    field = caller.type("\r\x0c").game.field
    film[:] = film[-1:]
    step = 1
    for _ in range(100):
        if field.column + step in (-1, COLUMNS, field.ramp[0][1].lane):
            step = -step
        caller.type(keys_for(">" if step > 0 else "<")).wait(250)
        assert not field.held, "a tile was caught"
    return film


def level_one(report, folder):
    record = play_rampcube(FOUR_KEYS, "bench", levels=1).record()
    played = [(wait, move) for wait, move in timed_moves(record) if move != "q"]
    restless = [(250, "<<<>>>d"[key % 7]) for key in range(600)]
    for style, moves in (("a simulated player", played), ("a key every 250 ms", restless)):
        rates = {}
        for encoding in ("utf-8", "cp437"):
            caller = Board(folder / f"{len(moves)}{encoding}").playing(
                "rampcube", seed="bench", encoding=encoding
            )
            opening, steps = len(caller.received), []
            for wait, move in moves:
                caller.wait(wait).type("")
                before = len(caller.emulator.received)
                caller.type(keys_for(move))
                steps += [len(caller.emulator.received) - before] * (move in "<>")
            rates[encoding] = (len(caller.received) - opening) * 1000 / caller.now
        steps = list(filter(None, steps))
        report.row(
            f"Level 1, {style}", rates["cp437"], 400, " B/s", f"{rates['utf-8']:.0f} in UTF-8"
        )
        report.row(
            "and a catcher step, on average",
            sum(steps) / len(steps),
            40,
            " B",
            f"{min(steps)} to {max(steps)}",
        )
        _with_probes(report, folder / f"{len(moves)}probed", moves)


def _with_probes(report, folder, moves):
    """The same keys from a terminal that answers, on a quick line so that the game is the same."""
    caller = FarCaller(Board(folder), seed="bench").type("").type("\r").type("r\r")
    caller.frames.clear()
    for wait, move in moves:
        caller.wait(wait).type("").type(keys_for(move))
    rate = sum(len(frame) for _, frame in caller.frames) * 1000 / caller.now
    notes = f"{caller.probes * 1000 / caller.now:.1f} probes a second"
    report.row("and with the probes", rate, 420, " B/s", notes)


def _at_level(folder, level) -> Caller:
    board = Board(folder, idle_minutes=60)
    caller = board.call(seed="bench", game="rampcube", baud=2400)
    if level > 1:
        board.at_menu()
        with board.data.store.transaction(write=True) as db:
            set_save(db, caller.call.player, "rampcube", {"level": level, "total": 0, "rounds": 0})
        caller = board.call(seed="bench", game="rampcube", baud=2400)
    return caller.type("\rl\r" if level > 1 else "\r")


def lag_at_2400(folder, level):
    """The worst lag in game time, and the game's speed once the opening screen has been sent."""
    caller = _at_level(folder, level)
    game, screen, film = caller.game, caller.session.screen, _filmed(caller)
    start = {"level": level}
    moves = timed_moves(play_rampcube(PLAYERS["expert"], "bench", start, levels=1).record())
    moves = [(wait, move) for wait, move in moves if move in "<>d"]
    history, move_at, began = [], 0, None
    while game.running and moves:
        caller.wait(_SAMPLE_MS).type("")
        while moves and game.now >= move_at + moves[0][0]:
            wait, move = moves.pop(0)
            move_at += wait
            caller.type(keys_for(move))
        history.append((caller.now, game.now, screen.draw().rows[:-1]))
        began = began or (game.now > 500 and history[-1])

    # The line carries 240 bytes a second. The screen is as old as the last picture that it matched.
    arriving, free_at = deque(), 0
    for frame in film:
        free_at = max(free_at, frame.sent_at) + len(frame.sent) * 1000 / 240
        arriving.append((free_at, frame))
    worst = right_at = 0
    shown = None
    for now, game_time, wanted in history:
        while arriving and arriving[0][0] <= now:
            _, frame = arriving.popleft()
            shown, right_at = frame.shown[:-1], frame.game_time if frame.whole else right_at
        right_at = game_time if shown == wanted else right_at
        worst = max(worst, game_time - right_at)
    return worst, (history[-1][1] - began[1]) / (history[-1][0] - began[0])


def slow_line(report, folder):
    results = {level: lag_at_2400(folder / f"slow{level}", level) for level in (1, 5, 10, 20)}
    speeds = ", ".join(f"{speed:.0%} at level {level}" for level, (_, speed) in results.items())
    worst = max(lag for lag, _ in results.values())
    report.row(
        "Worst lag behind the game at 2400 baud",
        worst,
        500,
        " ms",
        f"the game's clock ran at {speeds}",
    )
