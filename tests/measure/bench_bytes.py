"""Bytes and lag. The real session runs on a simulated clock, so these figures repeat exactly."""

import pickle
import subprocess
import sys
from bisect import bisect_right

from door.store.games import set_save
from tests.door.calls import Board, Caller, keys_for, timed_moves
from tests.door.processes import Terminal
from tests.measure.players import PLAYERS, Skill, play_dice, play_rampcube

FOUR_KEYS = Skill(reaction_ms=250, keys_a_second=4, misplaced_percent=10)
_SAMPLE_MS = 10


def _filmed(caller):
    """Also keep what the painter believes is shown after each frame."""
    film, paint = [], caller.call.display._painter

    def frame(original=caller.session.frame):
        if sent := original():
            film.append((caller.now, sent, list(paint._shown)))
        return sent

    caller.session.frame = frame
    return film


def _curses_bytes(folder, frames):
    """The cheapest of three terminal types, and of two ways to colour spaces."""
    (folder / "frames").write_bytes(pickle.dumps(frames))
    costs = {}
    for term in ("ansi", "pcansi", "linux"):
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
    for game, (title, match) in games.items():
        caller = Board(folder / game).call(seed="bench", game=game)
        film = _filmed(caller)
        caller.type("\r\x0c")  # both start from a clear screen
        film[:] = film[-1:]
        for wait, move in timed_moves(match.record()):
            caller.wait(wait)
            for key in [keys_for(move)] if match.kind.real_time else keys_for(move):
                caller.type(key).wait(0 if match.kind.real_time else 600)
        ours = sum(len(sent) for _, sent, _ in film)
        theirs, term = _curses_bytes(folder, [rows for _, _, rows in film])
        notes = f"{ours:,} bytes against {theirs:,} (TERM={term}), {len(film):,} frames"
        report.row(f"Bytes for {title}, as a share of ncurses", ours / theirs, 0.6, "", notes)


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
                before = len(caller.glass.received)
                caller.type(keys_for(move))
                steps += [len(caller.glass.received) - before] * (move in "<>")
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


def _at_level(folder, level) -> Caller:
    board = Board(folder, idle_minutes=60)
    caller = board.call(seed="bench", game="rampcube", baud=2400)
    if level > 1:
        board.at_menu()
        with board.home.store.transaction(write=True) as db:
            set_save(db, caller.call.who, "rampcube", {"level": level, "total": 0, "rounds": 0})
        caller = board.call(seed="bench", game="rampcube", baud=2400)
    return caller.type("\rl\r" if level > 1 else "\r")


def lag_at_2400(folder, level):
    """The worst lag in game time, and the game's speed once the opening screen has been sent."""
    caller = _at_level(folder, level)
    game, screen, film = caller.game, caller.session._screen, _filmed(caller)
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

    # The line carries 240 bytes a second. The screen is as old as the last picture that it matches.
    arrivals, free_at = [], 0
    for sent_at, sent, _ in film:
        free_at = max(free_at, sent_at) + len(sent) * 1000 / 240
        arrivals.append(free_at)
    wholes = _whole_frames(film, history)
    worst = right_at = 0
    for now, game_now, wanted in history:
        if delivered := bisect_right(arrivals, now):
            right_at = (
                game_now
                if film[delivered - 1][2][:-1] == wanted
                else max(right_at, wholes[delivered - 1])
            )
        worst = max(worst, game_now - right_at)
    return worst, (history[-1][1] - began[1]) / (history[-1][0] - began[0])


def _whole_frames(film, history):
    """For each frame, the game time of the newest picture that has been sent in full."""
    times, newest, out = [now for now, _, _ in history], 0, []
    for sent_at, _, rows in film:
        index = bisect_right(times, sent_at)
        for _, game_now, wanted in history[max(0, index - 1) : index + 1]:
            newest = game_now if wanted == rows[:-1] else newest
        out.append(newest)
    return out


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
