"""Both games in the narrow layout, and for a caller who taps."""

import re
from itertools import accumulate, pairwise

import pytest

from ansi_art.canvas import HEIGHT, MAX_HEIGHT, NARROW_WIDTH, WIDE, Canvas, Size
from door.session.clicks import key_at
from games.catalogue import DICE, RAMPCUBE
from games.messages import wrapped_ribbon
from games.rampcube.playfield import RAMP_BEATS
from games.rampcube.scenery import DIGITS, layout_for
from tests.door.calls import COUNT_MS, Board, Emulator, keys_for, timed_moves
from tests.games.positions import started
from tests.games.states import LONGEST_NAME, options_for, rolled, states
from tests.measure.bench_narrow import bytes_for_level
from tests.measure.players import PLAYERS, play_dice, play_rampcube

SIZES = [Size(NARROW_WIDTH, height) for height in range(HEIGHT, MAX_HEIGHT + 1)]
WORDS = {
    "dice-blank": ["Round 1 of 5", "Score 0", "45 pips to go", "Press Space to roll the dice."],
    "dice-asking": ["You can still score. End the round anyway? (y/N)"],
    "dice-exact": ["Practice", "Score 4880", "Roll 12", "Exactly!", "take 1 + 2 + 3 + 6."],
    "dice-too-much": ["That would make 21, more than the 12 you rolled."],
    "dice-hint": ["Best: take 3 + 9. Expect 371.0 points this round."],
    "dice-stuck": ["Nothing fits", "5800 You -1010", "Press E or Enter to end the round."],
    "dice-watched": [f"Watching {LONGEST_NAME}"],
    "dice-cleared": ["Score 6240", "You cleared the board! That scores 1450 points. Press Enter."],
    "dice-coach": ["Best play expects", "9, not 2 + 3 + 4", "197.0", "Enter done"],
    "rampcube-start": ["Level 1 Score 0 Target 550", "Space drop"],
    "rampcube-ghost": ["Daily No pauses left", "301 of 800 Wwwww", "1200 You -350"],
    "rampcube-ready": ["Black tiles hide their colour.", "S saves", "Not saved yet: still trying."],
    "rampcube-largest": ["Level 999 Score 99000000 Target 50450", f"Watching {LONGEST_NAME}"],
    "rampcube-tally": ["End of level 999", "Bonus for 1234 Cubes", "A bonus round is yours!"],
    "rampcube-bonus": ["points for every Cube", "Only 3 colours, an empty grid and 60 seconds."],
    "rampcube-bonus-play": ["Bonus round", "42 seconds left"],
    "rampcube-bonus-over": ["120 Cubes brought your total to 99068021."],
    "rampcube-last-chance": ["Pick the same tile as the computer, and you play on."],
    "rampcube-verdict": ["points you needed.", "Computer", "You", "No match this time."],
}


def words_on(canvas):
    return " ".join(" ".join(canvas.text_only().lines()).split())


@pytest.mark.parametrize("size", SIZES, ids=lambda size: str(size.height))
def test_no_words_are_cut_off_or_covered(size, monkeypatch):
    def put(canvas, x, y, packed, original=Canvas.put):
        for place, glyph in enumerate(packed[::2], x):
            is_inside = 0 <= place < canvas.width and 0 <= y < len(canvas.rows) - 1
            assert is_inside or not bytes([glyph]).isalnum(), packed[::2]
        original(canvas, x, y, packed)

    monkeypatch.setattr(Canvas, "put", put)
    pictures = states(options_for(size))
    for canvas in pictures.values():
        assert (canvas.width, len(canvas.rows)) == size and not canvas.lines()[-1]
    for name, phrases in WORDS.items():
        assert [each for each in phrases if each not in words_on(pictures[name])] == [], name


@pytest.mark.parametrize("width", [NARROW_WIDTH, WIDE.width])
def test_a_message_of_any_length_is_wrapped_whole(width):
    for text in [*("word " * count + "end." for count in range(30)), "Watching " + "漢字" * 15]:
        rows = wrapped_ribbon(text, width)
        assert all(len(row) <= 2 * width for row in rows)
        shown = re.sub(rb"[^!-~]", b"", b"".join(row[::2] for row in rows)).decode()
        assert shown == text.replace("漢字", "HanZi").replace(" ", "")


@pytest.mark.parametrize("size", [WIDE, SIZES[0]])
def test_somebody_who_taps_is_not_told_of_keys(size):
    options = options_for(size, touch=True, mouse=True)
    pictures = states(options)
    del pictures["dice-coach"], pictures["dice-faultless"]  # Its line of keys is its buttons.
    lessons = [*DICE.lessons, *RAMPCUBE.lessons]
    texts = [*map(words_on, pictures.values()), *(" ".join(x.lines_for(options)) for x in lessons)]
    keys = r"Enter|Press|Arrows|[Cc]lick|y/N|\[(\w|Space)\]"
    assert [text for text in texts if re.search(keys, text)] == []


@pytest.mark.parametrize("size", SIZES[::4], ids=lambda size: str(size.height))
def test_every_click_in_play_is_a_move_in_its_own_column(size):
    ui = RAMPCUBE.make_ui(started(), options_for(size, mouse=True))
    assert ui.draw(0).regions == ()
    regions, keys = ui.click_regions(), [*DIGITS[:4], "down", *DIGITS[5:]]
    for y in range(size.height):
        row = [key_at(regions, x, y) for x in range(size.width)]
        assert row == [keys[(x + 1) // 4] for x in range(size.width)]


def test_a_tile_goes_down_the_whole_of_every_ramp_and_never_back():
    for layout in map(layout_for, [WIDE, *SIZES]):
        steps = [layout.half_rows_down(beats) for beats in range(RAMP_BEATS)]
        assert (steps[0], steps[-1]) == (0, 2 * len(layout.lanes) - 2)
        assert all(before <= after for before, after in pairwise(steps))


def test_each_number_is_a_large_target_where_it_is_drawn():
    for size in SIZES:
        ui = rolled(options_for(size), range(1, 10), (6, 6))
        before = ui.draw(0).rows
        for x, y, width, height, key, _ in ui.click_regions()[:9]:
            assert width >= 11 and height >= 4
            ui.preview(key)
            lit = [row[2 * x : 2 * (x + width)] for row in ui.draw(0).rows[y : y + height]]
            unlit = [row[2 * x : 2 * (x + width)] for row in before[y : y + height]]
            assert all(map(bytes.__ne__, lit, unlit))


def test_with_marks_each_number_that_is_left_is_also_plain_text():
    canvas = rolled(options_for(SIZES[0], marks=True), (2, 4, 9), (6, 6)).draw(0)
    assert "".join(canvas.text_only().lines()[2:14]).split() == ["2", "4", "9"]


@pytest.mark.parametrize("game", ["dice", "rampcube"])
def test_a_game_played_across_changes_of_layout_has_the_same_record(game, tmp_path):
    played = play_dice("turns") if game == "dice" else play_rampcube(PLAYERS["novice"], "turns")
    moves, records = timed_moves(played.record())[:60], []
    for windows in ([(80, 24)], [(40, 24), (80, 24), (50, 32)]):
        board = Board(tmp_path / str(len(windows)))
        caller = board.playing(game, seed="turns", emulator=Emulator(rows=32))
        recorder = caller.session.screen._recorder
        for index, (wait, move) in enumerate(moves):
            columns, rows = windows[index // 7 % len(windows)]
            caller.call.terminal.display.resize(columns, rows)
            caller.type("")
            if recorder.stopped_by:  # A turn of the phone pauses a game in motion.
                caller.type("p").wait(COUNT_MS)
            caller.wait(wait).type(keys_for(move))
            assert caller.session.screen.draw().width == (39 if columns < 80 else 79)
        # Apart from those pauses.
        entries = [entry.split(":") for entry in recorder.record().moves.split()]
        times = accumulate(int(wait) for wait, _ in entries)
        records.append(
            [(at, move) for at, (_, move) in zip(times, entries, strict=True) if move[0] != "!"]
        )
        board.close()
    assert records[0] == records[1] and len(records[0]) > 30


def test_a_narrow_level_costs_no_more_bytes_than_a_wide_one(tmp_path):
    record = play_rampcube(PLAYERS["novice"], "bytes", levels=1).record()
    wide = bytes_for_level(tmp_path / "wide", record, 80, 24)
    assert bytes_for_level(tmp_path / "narrow", record, 40, 32) <= wide
