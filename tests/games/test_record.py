import json
from contextlib import suppress
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.catalogue import RAMPCUBE
from games.protocol import IllegalMove, UnknownRules
from games.rampcube.playfield import PLAY_MOVES
from games.rampcube.rules import PICKS
from games.record import DamagedRecord, Playback, Record, Recorder
from tests.games.positions import examples
from tests.measure.players import PLAYERS, play_dice, play_rampcube

DICE_RECORD = play_dice("seed", best=False).record()
RAMPCUBE_RECORD = play_rampcube(PLAYERS["novice"], "seed", {"level": 12}, levels=1).record()

levels = st.sampled_from([1, 2, 6, 30, 999])
waits = st.integers(0, 70) | st.integers(0, 3000) | st.just(200_000)
scripts = st.lists(st.tuples(waits, st.sampled_from([*sorted(PLAY_MOVES), *"dddnnn", *PICKS])))


def state(thing):
    """Everything that a game holds, private or not, in a form that can be compared."""
    if type(thing).__name__ in ("RampcubeGame", "DiceGame", "Playfield", "Grid", "Deal"):
        return {name: state(value) for name, value in vars(thing).items()}
    return thing


def new_match(level):
    recorder = Recorder(RAMPCUBE, "seed", {"level": level, "total": 2990})
    if not recorder.game.running:
        recorder.play("n")
    return recorder


def follow(recorder, script, slices=(10**9,)):
    game = recorder.game
    for wait, move in script:
        until = game.now + wait
        for length in slices:
            game.advance(min(until, game.now + length))
        game.advance(until)
        with suppress(IllegalMove):
            recorder.play(move)
    return recorder


def replay(text):
    return Playback(Record.from_text(text)).finish()


@examples(60)
@given(levels, scripts, st.lists(st.integers(0, 40) | st.integers(0, 2500), min_size=3))
def test_advancing_in_any_slices_of_time_gives_the_same_game(level, script, slices):
    whole, sliced = follow(new_match(level), script), follow(new_match(level), script, slices)
    assert state(sliced.game) == state(whole.game)
    assert sliced.record() == whole.record()


@examples(60)
@given(levels, scripts, waits, scripts)
def test_a_game_resumed_from_its_record_at_any_point_carries_on_the_same(level, first, wait, rest):
    recorder = follow(new_match(level), first)
    recorder.game.advance(recorder.game.now + wait)
    resumed = replay(recorder.record().to_text())
    assert state(resumed.game) == state(recorder.game)
    assert state(follow(resumed, rest).game) == state(follow(recorder, rest).game)
    assert resumed.record() == recorder.record()


@examples(25)
@given(levels, scripts)
def test_every_tile_dealt_is_on_the_ramp_on_the_catcher_or_has_landed(level, script):
    recorder = new_match(level)
    for step in script:
        field = follow(recorder, [step]).game.field
        dealt = field.beat // 7 + 1
        assert dealt == len(field.ramp) + (field.held is not None) + field.landings


def test_a_dice_game_replays_to_the_same_state_after_every_move():
    playback = Playback(DICE_RECORD)
    while not playback.done:
        playback.step()
        assert state(replay(playback.recorder.record().to_text()).game) == state(
            playback.recorder.game
        )


def test_a_refused_move_is_not_recorded():
    recorder = new_match(1)
    with pytest.raises(IllegalMove):
        recorder.play("p0")
    assert (recorder.record().moves, recorder.move_count) == ("", 0)


@pytest.mark.parametrize("move", ["", "two words", "a:b", "é", "x" * 17, "d\n"])
def test_a_move_that_a_record_cannot_hold_is_refused_before_it_is_made(move):
    recorder = new_match(1)
    recorder.game.play = made = Mock()
    with pytest.raises(IllegalMove, match="cannot hold"):
        recorder.play(move)
    assert not made.called


def test_a_game_that_breaks_the_protocol_is_caught_before_its_score_is_stored():
    deaf, fractional = new_match(1), new_match(1)
    deaf.game.play, deaf.game.would_ignore = Mock(), lambda move: True
    with pytest.raises(RuntimeError, match="must be over"):
        deaf.play("q")
    fractional.game.now = 0.5
    with pytest.raises(TypeError, match="whole milliseconds"):
        fractional.play("q")


def test_a_start_that_a_record_cannot_hold_is_refused():
    with pytest.raises(IllegalMove, match="whole numbers"):
        Recorder(RAMPCUBE, "seed", {"level": 2.0})


def test_a_move_that_changes_nothing_is_not_recorded():
    recorder = new_match(1)
    for move in ["d", "g4", "g0", "g0", "<"]:
        recorder.play(move)
    recorder.game.advance(1000)
    for move in ["<", "g0", "d", ">"]:
        recorder.play(move)
    assert recorder.record().moves == "0:g0 1000:> "


@examples(60)
@given(levels, scripts)
def test_the_moves_that_are_left_out_would_have_changed_nothing(level, script):
    def position(game):
        game.advance(game.now + 1000)  # Any waiting moves have been made by then.
        return game.score, game.phase, game.field.column, game.field.grid.columns

    unfiltered = new_match(level)
    unfiltered.play = unfiltered.replay
    assert position(follow(new_match(level), script).game) == position(
        follow(unfiltered, script).game
    )


@examples(40)
@given(levels, st.lists(st.tuples(scripts, waits, st.integers(0, 5) | st.none()), max_size=6))
def test_a_playback_follows_a_record_that_is_still_being_written(level, spells):
    recorder = new_match(level)
    playback = Playback(recorder.record())
    for script, wait, steps in spells:
        follow(recorder, script).game.advance(recorder.game.now + wait)
        playback.follow(recorder.record(playback.moves_length))
        if steps is None:
            assert state(playback.finish().game) == state(recorder.game)
        for _ in range(steps or 0):  # This watcher lags behind.
            playback.step()
    assert playback.finish().record() == recorder.record()
    assert state(playback.recorder.game) == state(recorder.game)


def test_a_record_from_other_rules_is_told_from_a_damaged_one():
    with pytest.raises(UnknownRules):
        replay(DICE_RECORD._replace(rules=0).to_text())


@pytest.mark.parametrize(
    "damage",
    [
        {"game": "chess"},
        {"game": []},
        {"seed": 7},
        {"seed": "\ud800"},
        {"rules": True},
        {"clock": -1},
        {"clock": 0},
        {"clock": 1.5},
        {"clock": 10**100},
        {"clock": 10**100, "moves": "0:n "},
        {"start": []},
        {"start": {"level": "12"}},
        {"moves": "0:n 999999999:d "},
        {"moves": "0:n 0:p0 "},
        {"moves": "0:n -5:d "},
        {"moves": "0:n 5:d"},
        {"moves": "9" * 100_000},
    ],
    ids=lambda damage: ascii(damage)[:40],
)
def test_a_record_with_an_impossible_part_is_damaged(damage):
    with pytest.raises(DamagedRecord):
        replay(RAMPCUBE_RECORD._replace(**damage).to_text())


@pytest.mark.parametrize(
    "start",
    [
        {"level": 0},
        {"level": 10**100},
        {"total": -1},
        {"total": 10**100},
        {"rounds": -(10**9)},
        {"total": 2999, "rounds": 1},
    ],
)
def test_a_start_that_no_game_reaches_is_damaged(start):
    with pytest.raises(DamagedRecord):
        replay(RAMPCUBE_RECORD._replace(start=start, clock=0, moves="").to_text())


@pytest.mark.parametrize(
    "text", [None, b"{}", "", "{}", "[]", "null", "[" * 100_000, "9" * 100_000], ids=range(8)
)
def test_something_that_is_no_record_at_all_is_damaged(text):
    with pytest.raises(DamagedRecord):
        replay(text)


@examples(100)
@given(st.text())
def test_arbitrary_text_is_damaged(text):
    with pytest.raises(DamagedRecord):
        replay(text)


def assert_refused_or_sound(text):
    """Some damage leaves a legal game, which must then be a game like any other."""
    try:
        recorder = replay(text)
    except (DamagedRecord, UnknownRules):
        return
    assert 0 <= recorder.game.score < 10**9
    assert state(replay(recorder.record().to_text()).game) == state(recorder.game)


records = st.sampled_from([DICE_RECORD, RAMPCUBE_RECORD])
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=4,
)
starts = st.dictionaries(st.sampled_from(["level", "total", "rounds", "daily"]), st.integers())


@examples(150)
@given(records, st.floats(0, 1), st.integers(0, 9), st.text('019:<>dgnpqrt {}",-\n\0é', max_size=5))
def test_a_mutated_record_is_refused_or_is_a_sound_game(record, where, removed, inserted):
    text = record.to_text()
    at = int(where * len(text))
    assert_refused_or_sound(text[:at] + inserted + text[at + removed :])


@examples(100)
@given(records, st.sampled_from([*Record._fields, "extra"]), anything | starts)
def test_any_value_in_the_heading_is_refused_or_is_a_sound_game(record, name, value):
    head = json.dumps({**record._asdict(), "moves": None, name: value})
    assert_refused_or_sound(f"{head}\n{record.moves}")
