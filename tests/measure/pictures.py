"""Play the real door with simulated callers, and render every screen to PNG with ansilove.

All the screens go to build/pictures. The few that the manual shows also go to docs/pictures.
"""

import shutil
import subprocess
import sys
import tempfile
from itertools import chain
from pathlib import Path
from unittest.mock import patch

from ansi_art.canvas import WIDTH, cells
from ansi_art.export import to_ans
from games.rampcube.rules import Phase
from games.record import STOPS_ALLOWED
from tests.door.calls import COUNT_MS, DAY, DOWN, RIGHT, Board, Emulator, keys_for, timed_moves
from tests.door.features.league.reports import EMPTY, full_report, join_with, odd_report
from tests.door.setups import pass_time
from tests.door.ui import tour
from tests.measure.desk_pictures import desk_screens
from tests.measure.players import PLAYERS, play_dice, play_rampcube

ROOT = Path(__file__).parents[2]
IN_THE_MANUAL = ("title", "rampcube", "dice", "scores", "coach", "menu", "league")
_COLOURS = ["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"]


def rows_of(emulator):
    """What the terminal shows, as packed cells."""

    def cell(char):
        ink = 7 if char.fg == "default" else _COLOURS.index(char.fg)
        paper = 0 if char.bg == "default" else _COLOURS.index(char.bg)
        return cells(char.data, ink + 8 * char.bold, paper)

    screen = emulator.screen
    columns, rows = range(min(WIDTH, screen.columns)), range(screen.lines)
    return [b"".join(cell(screen.buffer[y][x]) for x in columns) for y in rows]


def fill_the_tables(board):
    board.time -= DAY
    for day in range(2):
        for number, skill in enumerate(("novice", "casual", "expert", "novice", "casual"), 1):
            name, seed = f"Simulated {skill} {number}", f"{day}/{number}"
            dice = play_dice(seed, best=number > 2).record()
            board.playing("dice", name, seed=seed).play_record(dice)
            board.call(name, game="dice", daily=True).type("\r").play_dice()
            if day:
                cubes = play_rampcube(PLAYERS[skill], seed, levels=1 + number // 3).record()
                board.playing("rampcube", name, seed=seed).play_record(cubes)
        board.time += DAY * (1 - day)


def dice_screens(caller):
    yield "dice-opening", caller.type("d")
    caller.seeds = ["pictures 21"]
    yield "dice-blank", caller.type("\r")
    game = caller.game
    seen = set()

    def moment():
        cleared, rolled = not game.board, game.phase.name == "CHOOSING"
        wanted = "dice-cleared" if cleared else "dice-stuck" if game.stuck else ""
        if rolled and not game.stuck and game.round == 4 and len(game.board) <= 7:
            wanted = "dice"
        return wanted if wanted not in seen else ""

    for _, move in timed_moves(play_dice("pictures 21", best=False).record()):
        keys = keys_for(move)
        if name := moment():
            seen.add(name)
            yield name, caller.wait(500).type(keys[:-1])
            keys = keys[-1]
        caller.type(keys)
    yield "dice-game-over", caller.type("\r")
    yield "coach", caller.type("r")
    caller.type("\r\r")


def rampcube_screens(caller):
    yield "rampcube-opening", caller.type("r")
    caller.seeds = ["pictures"]
    game = caller.type("\r").game
    field = lambda: game.field  # noqa: E731

    def just_landed():
        return game.running and field().last_landing and game.now - field().landed_at >= 400

    moments = {
        "rampcube-start": lambda: game.now > 3000,
        "rampcube-flash": lambda: (
            field().last_landing
            and field().last_landing.cubes
            and 120 <= game.now - field().landed_at < 240
        ),
        "rampcube-points": lambda: just_landed() and len(field().last_landing.cubes) == 1,
        "rampcube-double": lambda: just_landed() and len(field().last_landing.cubes) == 2,
        "rampcube-target": lambda: just_landed() and game.points >= game.target,
        "rampcube-full": lambda: game.phase is Phase.TALLY,
        "rampcube-tally": lambda: game.phase is Phase.TALLY and game.level == 3,
        "rampcube-ready": lambda: game.phase is Phase.READY and game.level == 6,
        "rampcube-bonus": lambda: game.phase is Phase.BONUS_READY,
        "rampcube-bonus-play": lambda: game.phase is Phase.BONUS and field().landings > 20,
        "rampcube-bonus-over": lambda: game.phase is Phase.BONUS_OVER,
        "rampcube": lambda: (
            game.level == 3 and field().held and field().landings > 55 and game.now % 7 == 0
        ),
        "rampcube-later": lambda: (
            game.level == 6 and field().landings > 12 and any(t.black for _, t in field().ramp)
        ),
        "rampcube-last-chance": lambda: game.phase is Phase.LAST_CHANCE,
    }
    for wait, move in timed_moves(play_rampcube(PLAYERS["casual"], "pictures").record()):
        for part in [100] * (wait // 100) + [wait % 100]:
            caller.wait(part)
            for name in [name for name, is_now in moments.items() if is_now()]:
                del moments[name]
                yield name, caller.wait(0 if game.running or name == "rampcube-full" else 3000)
        caller.type(keys_for(move))
    yield "rampcube-verdict", caller
    yield "rampcube-initials", caller.type("\r")
    yield "rampcube-game-over", caller.type("\r")
    caller.type("\r")


def fairness_screens(board):
    caller = board.at_menu("Sampler")
    yield "practice", caller.type("pr" + RIGHT)
    save = '{"level": 12, "total": 20000, "rounds": 3}'
    board.sql("INSERT INTO saves SELECT id, 'rampcube', ?, '' FROM players", save)
    yield "save-offer", caller.type("qr\r")
    yield "save-erase", caller.type("e")
    caller.type("nd").wait(9000)
    for _ in range(STOPS_ALLOWED - 1):
        caller.type("pp").wait(COUNT_MS)
    yield "pause-fifth", caller.type("p")
    yield "pause-count", caller.type("p")
    yield "pause-sixth", caller.wait(COUNT_MS).type("p")
    yield "relaxed", caller.type("p").wait(COUNT_MS)
    yield "relaxed-game-over", caller.type("qyal").type("qy\r")
    yield "daily-game-over", caller.type("\rtd\r").play_dice()
    yield "guest-game-over", board.playing("dice", None).play_dice()


def screens(board):
    caller = board.call("Sampler", seconds=3 * 3600)
    yield "title", caller
    yield "menu", caller.type("\r")
    yield from dice_screens(caller)
    yield from rampcube_screens(caller)
    for page in range(6):
        yield f"help-{page + 1}", caller.type("\r" if page else "?")
    yield "scores", caller.type("\rh")
    yield "replay", caller.type("w").wait(60_000)
    yield "daily", caller.type("\r\rt")
    yield "standing", caller.type("s")
    yield "hall-of-fame", caller.type("\r\rf")
    yield "record", caller.type("\ry")
    yield "options", caller.type("\rom")
    yield "rampcube-marks", caller.type("\rr\r").wait(19_000).type("j").wait(19_000)
    yield "rampcube-paused", caller.type("p")
    yield "rampcube-quit", caller.type("q")
    yield "idle", caller.type("n").wait(300_000)
    yield "resume", (caller := board.at_menu("Sampler"))
    yield "goodbye", caller.type("ny\rq")
    yield from fairness_screens(board)
    yield "sign-in", board.call(None).type("\rSampl")
    yield (
        "ascii",
        board.playing("rampcube", "Other", encoding="ascii", emulator=Emulator("ascii")).wait(
            19_000
        ),
    )


def live_screens(board):
    for caller in board.callers:
        caller.exit()
    player = board.playing("rampcube", "Simulated casual 2").type("d")
    board.playing("dice", "Simulated expert 3")
    pass_time(board, 9000)
    yield "who-is-on", (watcher := board.at_menu("Reader").type("w"))
    watcher.type("w")
    pass_time(board, 3000)
    yield "watching", watcher
    yield "watched", player


def next_month(board):
    board.time += 31 * DAY
    yield "hall-of-fame-filled", board.at_menu("Reader").type("f")


def league_screens(board):
    """The hub is never called: each report is put in the store as a sync would leave it."""
    for suffix, report in {"-empty": EMPTY, "-odd": odd_report(), "": full_report()}.items():
        join_with(board, report)
        caller = board.at_menu("Sampler")
        yield "league-menu", caller
        yield f"league{suffix}", caller.type("l")
        yield f"league-standings{suffix}", caller.type("s")
        yield f"league-champions{suffix}", caller.type("c")
        yield f"league-best-games{suffix}", caller.type("b" + DOWN)
    yield "league-race", caller.type("g")
    yield "league-news", caller.type("q\rn")
    yield "league-daily", caller.type("\rt")
    yield "league-opening", caller.type("d")
    yield "league-ghost", caller.type("\r ey\r ")
    yield "league-game-over", caller.type("\r").play_dice()
    board.sql("UPDATE league SET problem = 'down', last_heard = last_heard - 5 * 3600")
    yield "league-broken", caller.type("l")
    yield "league-local-opening", caller.type("\r\rr")


def render(ans, png):
    source = png.with_suffix(".ans")
    source.write_bytes(ans)
    subprocess.run(["ansilove", "-q", "-o", png, source], check=True)
    source.unlink()


def main():
    if not shutil.which("ansilove"):
        sys.exit("This needs ansilove: apt-get install ansilove")
    folder, manual = ROOT / "build" / "pictures", ROOT / "docs" / "pictures"
    folder.mkdir(parents=True, exist_ok=True)
    manual.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data:
        board = Board(Path(data))
        fill_the_tables(board)
        for name, caller in chain(screens(board), live_screens(board), next_month(board)):
            render(to_ans(rows_of(caller.emulator)), folder / f"{name}.png")
        render(board.bulletin("ans"), folder / "bulletin.png")
    with (
        tempfile.TemporaryDirectory() as data,
        patch("door.features.league.lease.is_due", lambda *_: False),
    ):
        for name, caller in league_screens(board := Board(Path(data))):
            render(to_ans(rows_of(caller.emulator)), folder / f"{name}.png")
        render(Path(data, "bulletins", "league.ans").read_bytes(), folder / "league-bulletin.png")
    for name, caller in desk_screens():
        render(to_ans(rows_of(caller.emulator)), folder / f"{name}.png")
    for size in (80, 24), (40, 24), (40, 32):
        with (
            tempfile.TemporaryDirectory() as data,
            patch("door.features.league.lease.is_due", lambda *_: False),
        ):
            for name, caller in tour.screens(Board(Path(data)), size):
                png = folder / f"{size[0]}x{size[1]}-{name}.png"
                render(to_ans(rows_of(caller.emulator)), png)
    for name in IN_THE_MANUAL:
        shutil.copy(folder / f"{name}.png", manual)
    print(f"{len(list(folder.glob('*.png')))} pictures are in {folder}")


if __name__ == "__main__":
    # The chores would run in a process of their own, on the real clock.
    with patch("door.features.nightly.schedule.start_detached"):
        main()
