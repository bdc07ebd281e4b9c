"""A few seeds of `make pace`, and the simulated players that it relies on."""

from door.features.runs import allowance
from games.catalogue import RAMPCUBE
from games.rampcube.deal import Deal
from games.record import Playback, Recorder
from tests.measure import far_players, pace
from tests.measure.players import PLAYERS, LevelResult, play_field, play_rampcube


def test_a_few_seeds_meet_the_pace_targets():
    seeds = {"idle": 3, "novice": 10, "casual": 5, "expert": 3}
    results = {
        name: pace.simulate(pace.HURRYING[name], pace.seeds_for(count))
        for name, count in seeds.items()
    }
    assert [target.wording for target in pace.targets(results) if not target.met] == []


def test_a_level_ends_even_for_the_perfect_player():
    game = play_rampcube(pace.HURRYING["perfect"], "pace 0", levels=1).game
    assert game.field.full and game.now < pace.LONGEST_LEVEL_MINUTES * pace.MINUTE_MS


def test_the_command_fails_when_a_target_is_missed(monkeypatch, capsys):
    games = [[LevelResult(1, 240_000, 12, True)]] * 2
    monkeypatch.setattr(pace, "simulate", lambda *_: pace.Results(games, *[[3, 3]] * 4))
    assert pace.main(["--only", "rules"]) == 1
    assert "MISSED: idle never meets" in capsys.readouterr().out


def test_a_line_is_unfair_in_either_direction():
    scores = dict(zip(pace.LINES, ([score] * 2 for score in (100, 89, 91, 109, 111)), strict=True))
    figures, misses = pace.line_figures(scores)
    assert misses == 2 and figures["100 ms"] == "-11% ±0 **missed**"


def test_a_distant_player_does_far_better_with_the_allowance(monkeypatch):
    daily = "expert", False, pace.seeds_for(2), 250, 0
    allowed = sum(far_players.dailies(*daily))
    monkeypatch.setattr(allowance, "MAX_ALLOWANCE_MS", 0)
    assert allowed > 1.2 * sum(far_players.dailies(*daily))


def test_a_simulated_player_quits_after_the_levels_asked_for_and_leaves_a_valid_record():
    recorder = play_rampcube(PLAYERS["casual"], "short", {"level": 2}, levels=2)
    assert (recorder.game.over, recorder.game.reach) == (True, 3)
    assert Playback(recorder.record()).finish().game.score == recorder.game.score


def test_a_simulated_player_learns_nothing_from_a_tile_that_is_still_on_the_ramp(monkeypatch):
    class Hidden:
        def __init__(self, tile):
            self.lane, self._tile = tile.lane, tile

        @property
        def colour(self):
            assert all(tile is not self for _, tile in recorder.game.field.ramp)
            return self._tile.colour

    deal_tile = Deal.tile
    monkeypatch.setattr(Deal, "tile", lambda *arguments: Hidden(deal_tile(*arguments)))
    recorder = Recorder(RAMPCUBE, "blind", {})
    play_field(recorder, PLAYERS["novice"])
    assert recorder.game.cubes > 0
