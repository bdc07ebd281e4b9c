"""`rampdoor verify` and `rampdoor replay --cast`."""

import json

import pyte
import pytest

from games.catalogue import DICE, RAMPCUBE
from games.protocol import NEXT, QUIT
from games.record import Match
from tests.door.store.ledger import ANN, BOB, member
from tests.measure.players import PLAYERS, play_dice, play_rampcube

DICE_GAME = play_dice("seed")
RECORD = DICE_GAME.record()


def short_rampcube(*, over):
    """A real game, cut off at its first points."""
    match = Match(RAMPCUBE, "seed", {})
    for move in play_rampcube(PLAYERS["perfect"], "seed", levels=1).record().moves.split():
        wait, _, move = move.partition(":")
        match.game.advance(match.game.now + int(wait))
        match.play(move)
        if match.game.score:
            break
    if over:
        match.play(QUIT)
    return match


def test_verify_counts_every_game_finished_or_not(rampdoor, ledger):
    ledger.keep(ANN, DICE_GAME)
    for _ in range(100):
        ledger.keep(BOB, Match(DICE, "seed", {}))
    ledger.keep(ANN, short_rampcube(over=False))
    ledger.keep(ANN, Match(RAMPCUBE, "seed", {"daily": 1}), daily=True, reach=0)
    assert rampdoor("verify")[:2] == (0, "Checked 103 games: 0 wrong, 0 under older rules.\n")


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
def test_verify_names_a_score_that_does_not_follow_and_fails(rampdoor, ledger, reason):
    ledger.keep(ANN, DICE_GAME, **FORGERIES[reason]), ledger.keep(BOB, DICE_GAME)
    status, out, _ = rampdoor("verify")
    named, summary = out.splitlines()
    assert named.startswith("Game 1 (") and "Ann" in named and reason in named
    assert (status, summary) == (1, "Checked 2 games: 1 wrong, 0 under older rules.")


def test_a_game_under_older_rules_keeps_its_score_but_is_not_replayable(rampdoor, ledger):
    ledger.keep(ANN, DICE_GAME, record=RECORD._replace(rules=0).to_text())
    status, out, _ = rampdoor("verify")
    assert status == 0 and "keeps its score" in out and "0 wrong, 1 under older rules" in out
    assert "not replayable" in rampdoor("replay", 1, "--cast", "game.cast").refusal


@pytest.mark.parametrize("game", ["dice", "rampcube", "suspended rampcube"])
def test_a_cast_is_asciicast_v2_and_ends_on_the_final_score(rampdoor, ledger, tmp_path, game):
    match = DICE_GAME if game == "dice" else short_rampcube(over=game == "rampcube")
    ledger.keep(member("Zoë [/x]"), match)
    assert rampdoor("replay", 1, "--cast", "game.cast").out == "Wrote game.cast\n"
    header, *events = map(json.loads, (tmp_path / "game.cast").read_text().splitlines())
    assert header == {"version": 2, "width": 80, "height": 24, "title": "Rampdoor: Zoë [/x]"}
    times, kinds, frames = zip(*events, strict=True)
    assert list(times) == sorted(times) and set(kinds) == {"o"} and len(frames) > 10
    screen = pyte.Screen(header["width"], header["height"])
    pyte.Stream(screen).feed("".join(frames))
    text = "\n".join(screen.display)
    assert match.game.score > 0 and f"Score {match.game.score}" in text
    points = f"{match.game.score} points" if game == "dice" else "1 point"
    assert f"The replay is over: {points}  Enter" in text and "Zoë [/x]" in text


def test_a_cast_that_cannot_be_made_gets_one_line(rampdoor, ledger, tmp_path):
    ledger.keep(ANN, DICE_GAME), ledger.keep(ANN, DICE_GAME, record="junk")
    assert "there is no game 3" in rampdoor("replay", 3, "--cast", "game.cast").refusal
    assert "is damaged" in rampdoor("replay", 2, "--cast", "game.cast").refusal
    assert not (tmp_path / "game.cast").exists()
    for target in ("missing/game.cast", "data", "", ledger.store.path):
        assert "cannot write" in rampdoor("replay", 1, "--cast", target).refusal
    assert rampdoor("scores").status == 0
