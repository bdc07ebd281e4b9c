"""`rampdoor verify` and `rampdoor replay --cast`."""

import json

import pyte
import pytest

from games.catalogue import DICE, RAMPCUBE
from games.protocol import NEXT, QUIT
from games.record import Recorder
from tests.door.store.sample import ANN, BOB, member
from tests.measure.players import PLAYERS, play_dice, play_rampcube

DICE_GAME = play_dice("seed")
RECORD = DICE_GAME.record()


def short_rampcube(*, over):
    """A real game, cut off at its first points."""
    recorder = Recorder(RAMPCUBE, "seed", {})
    for move in play_rampcube(PLAYERS["perfect"], "seed", levels=1).record().moves.split():
        wait, _, move = move.partition(":")
        recorder.game.advance(recorder.game.now + int(wait))
        recorder.play(move)
        if recorder.game.score:
            break
    if over:
        recorder.play(QUIT)
    return recorder


def test_verify_counts_every_game_finished_or_not(rampdoor, sample):
    sample.keep(ANN, DICE_GAME)
    for _ in range(100):
        sample.keep(BOB, Recorder(DICE, "seed", {}))
    sample.keep(ANN, short_rampcube(over=False))
    sample.keep(ANN, Recorder(RAMPCUBE, "seed", {"daily": 1}), daily=True, reach=0)
    assert rampdoor("verify")[:2] == (0, "Checked 103 games: 0 wrong, 0 not replayable.\n")


FORGERIES = {
    "its moves score": {"score": DICE_GAME.game.score + 10},
    "its moves reach": {"reach": 99},
    "of another game": {"game": "rampcube"},
    "is illegal": {"record": RECORD._replace(moves=f"0:{NEXT} {RECORD.moves}").to_text()},
    "stop before": {"record": RECORD._replace(moves="").to_text(), "score": 0, "reach": 0},
    "moves are unreadable": {"record": RECORD.to_text()[:-1]},
    "heading is unreadable": {"record": b"\xff\x00\x1b"},
}


@pytest.mark.parametrize("reason", FORGERIES)
def test_verify_names_a_score_that_does_not_follow_and_fails(rampdoor, sample, reason):
    sample.keep(ANN, DICE_GAME, **FORGERIES[reason]), sample.keep(BOB, DICE_GAME)
    status, out, _ = rampdoor("verify")
    named, summary = out.splitlines()
    assert named.startswith("Game 1 (") and "Ann" in named and reason in named
    assert (status, summary) == (1, "Checked 2 games: 1 wrong, 0 not replayable.")


def test_a_game_under_older_rules_keeps_its_score_but_is_not_replayable(rampdoor, sample):
    sample.keep(ANN, DICE_GAME, record=RECORD._replace(rules=0).to_text())
    status, out, _ = rampdoor("verify")
    assert status == 0 and "keeps its score" in out and "0 wrong, 1 not replayable" in out
    assert "not replayable" in rampdoor("replay", 1, "--cast", "game.cast").refusal


@pytest.mark.parametrize("game", ["dice", "rampcube", "suspended rampcube"])
def test_a_cast_is_asciicast_v2_and_ends_on_the_final_score(rampdoor, sample, tmp_path, game):
    recorder = DICE_GAME if game == "dice" else short_rampcube(over=game == "rampcube")
    sample.keep(member("Zoë [/x]"), recorder)
    assert rampdoor("replay", 1, "--cast", "game.cast").out == "Wrote game.cast\n"
    header, *events = map(json.loads, (tmp_path / "game.cast").read_text().splitlines())
    assert header == {"version": 2, "width": 80, "height": 24, "title": "Rampdoor: Zoë [/x]"}
    times, kinds, frames = zip(*events, strict=True)
    assert list(times) == sorted(times) and set(kinds) == {"o"} and len(frames) > 10
    screen = pyte.Screen(header["width"], header["height"])
    pyte.Stream(screen).feed("".join(frames))
    text = "\n".join(screen.display)
    assert recorder.game.score > 0 and f"Score {recorder.game.score}" in text
    points = f"{recorder.game.score} points" if game == "dice" else "1 point"
    assert f"The replay is over: {points}  Enter" in text and "Zoë [/x]" in text


def test_a_cast_that_cannot_be_made_gets_one_line(rampdoor, sample, tmp_path):
    sample.keep(ANN, DICE_GAME), sample.keep(ANN, DICE_GAME, record="junk")
    assert "there is no game 3" in rampdoor("replay", 3, "--cast", "game.cast").refusal
    assert "is damaged" in rampdoor("replay", 2, "--cast", "game.cast").refusal
    assert not (tmp_path / "game.cast").exists()
    for target in ("missing/game.cast", "data", "", sample.store.path):
        assert "cannot write" in rampdoor("replay", 1, "--cast", target).refusal
    assert rampdoor("scores").status == 0
