import pytest

from games.catalogue import RAMPCUBE
from games.ghost import Ghost
from games.record import Playback, Recorder
from tests.measure.players import PLAYERS, play_dice, play_rampcube


def ghost_of(recorder):
    return Ghost("Rival", recorder.game.score, recorder.record())


def comparisons(ghost, recorder):
    """Play a game back as its player saw it, a frame at a time."""
    playback, seen = Playback(recorder.record()), []
    game = playback.recorder.game
    while not playback.done:
        seen.append(ghost.compare(game))
        if game.running and game.now + 25 < playback.next_at:
            game.advance(game.now + 25)
        else:
            playback.step()
    return list(dict.fromkeys(seen))


def test_dice_shows_the_ghosts_score_only_after_each_round():
    rival, own = play_dice("ghost", best=True), play_dice("ghost", best=False)
    seen = comparisons(ghost_of(rival), own)
    assert [each.score for each in seen] == [sum(rival.game.scorecard[:n]) for n in range(6)]
    assert [each.score + each.lead for each in seen] == [
        sum(own.game.scorecard[:n]) for n in range(6)
    ]


@pytest.fixture(scope="module")
def casual():
    return play_rampcube(PLAYERS["casual"], "ghost", levels=2)


def test_a_game_is_level_with_its_own_ghost_at_every_tile(casual):
    seen = comparisons(ghost_of(casual), casual)
    assert len(seen) > 200 and {each.lead for each in seen} == {0}


def test_rampcube_is_compared_by_tile_however_slowly_it_is_played(casual):
    by_tile = comparisons(ghost_of(casual), casual)
    idle = Recorder(RAMPCUBE, "ghost", {})
    while idle.game.field.landings < 40:
        idle.game.advance(idle.game.now + 25)
    comparison = ghost_of(casual).compare(idle.game)
    assert comparison[:2] == by_tile[40][:2] and comparison.words == "at tile 40"
    assert comparison.lead == idle.game.score - comparison.score < 0


def test_a_ghost_that_is_damaged_part_way_ends_at_its_stored_score():
    rival = play_dice("ghost", best=True)
    record = rival.record()
    ghost = Ghost("Rival", 777, record._replace(moves=record.moves[:100] + "rubbish"))
    assert comparisons(ghost, rival)[-2].score == 777
