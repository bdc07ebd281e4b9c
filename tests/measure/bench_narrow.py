"""What the narrow layout costs in bytes. The clock is simulated, so the figures repeat exactly."""

from ansi_art.canvas import HEIGHT, MAX_HEIGHT
from tests.door.calls import Board, keys_for, timed_moves
from tests.measure.players import PLAYERS, play_rampcube


def bytes_for_level(folder, record, columns, rows):
    """From the level's first screen to its last tile."""
    board = Board(folder)
    caller = board.call(seed=record.seed, game="rampcube")
    caller.driver.resize(columns, rows)
    before = len(caller.type("").received)
    caller.type("\r")
    for wait, move in timed_moves(record):
        caller.wait(wait).type(keys_for(move) if move != "q" else "")
    assert caller.game.field.full
    board.close()
    return len(caller.received) - before


def narrow_level(report, folder):
    record = play_rampcube(PLAYERS["casual"], "bench", levels=1).record()
    wide = bytes_for_level(folder / "wide", record, 80, HEIGHT)
    narrow = {
        rows: bytes_for_level(folder / str(rows), record, 40, rows)
        for rows in range(HEIGHT, MAX_HEIGHT + 1)
    }
    worst = max(narrow, key=narrow.get)
    report.row(
        "Bytes for a narrow Rampcube level, as a share of a wide one",
        narrow[worst] / wide,
        1,
        "",
        f"{narrow[worst]:,} at the worst height, {worst} rows; {narrow[HEIGHT]:,} at 24; "
        f"{wide:,} wide",
    )
