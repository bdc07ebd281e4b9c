"""Games recorded under each version of the rules, in recorded/. They must play for good.

Never edit or replace one. If a change to the rules breaks them, it needs a new version.
"""

import re
from pathlib import Path

import pytest

from games.catalogue import GAMES
from games.rampcube.grid import GREY
from games.rampcube.rules import Phase
from games.record import Playback, Record

RECORDS = {
    path.stem: Record.from_text(path.read_text())
    for path in Path(__file__).with_name("recorded").glob("*.txt")
}
# Each game's score, stage and milliseconds.
RESULTS = {
    "dice-1": (2670, 5, 0),
    "dice-1-quit": (540, 2, 0),
    "rampcube-1": (11196, 7, 418790),
    "rampcube-1-daily": (4233, 3, 865047),
    "rampcube-1-glides": (5106, 7, 455634),
    "rampcube-2": (10625, 8, 344276),
    "rampcube-2-daily": (1555, 6, 169139),
}
# The first character of every move that each version has.
KINDS_OF_MOVE = {("dice", 1): "rtenq", ("rampcube", 1): "<>gdnpq", ("rampcube", 2): "<>gdhnpq"}


@pytest.mark.parametrize("name", sorted(RECORDS))
def test_it_keeps_its_result_and_its_record(name):
    recorder = Playback(RECORDS[name]).finish()
    game = recorder.game
    assert game.over and (game.score, game.stage, game.now) == RESULTS[name]
    assert recorder.record() == RECORDS[name]


def test_every_version_has_records_that_use_every_kind_of_move():
    used = {
        (name, version): set()
        for name, _ in KINDS_OF_MOVE
        for version in range(1, GAMES[name].rules.RULES_VERSION + 1)
    }
    for record in RECORDS.values():
        used[record.game, record.rules].update(re.findall(r"\d:(\S)", record.moves))
    assert used == {version: set(kinds) for version, kinds in KINDS_OF_MOVE.items()}


def test_the_dice_game_keeps_its_scorecard():
    assert Playback(RECORDS["dice-1"]).finish().game.scorecard == [280, 1450, 380, 330, 230]


@pytest.mark.parametrize("name", ["rampcube-1", "rampcube-2"])
def test_the_rampcube_game_meets_every_feature(name):
    playback = Playback(RECORDS[name])
    game, phases, features = playback.recorder.game, set(), set()
    while not playback.done:
        playback.step()
        field = game.field
        phases.add(game.phase)
        seen = {
            "grey used": field.last_landing and GREY in field.last_landing.vanished.values(),
            "black caught": field.held and field.held.black,
            "square paid": game.squares_paid,
        }
        features.update(name for name, happened in seen.items() if happened)
    assert features == {"grey used", "black caught", "square paid"}
    assert phases >= {Phase.BONUS, Phase.LAST_CHANCE}
