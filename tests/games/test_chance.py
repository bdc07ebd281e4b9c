from collections import Counter

from games.chance import daily_seed, draw


def test_draws_cover_their_range_evenly():
    counts = Counter(draw("seed", "die", index, 6) for index in range(6000))
    assert sorted(counts) == list(range(6))
    assert all(900 < count < 1100 for count in counts.values())


def test_a_draw_depends_on_the_seed_the_stream_and_the_index():
    questions = [("a", "x", 0), ("b", "x", 0), ("a", "y", 0), ("a", "x", 1), ("a", "x", 0)]
    assert len({draw(*question, 1 << 60) for question in questions}) == 4


def test_the_daily_seed_depends_on_the_secret_the_game_and_the_day():
    seed = daily_seed("secret", "dice", "1991-06-01")
    assert seed == daily_seed("secret", "dice", "1991-06-01")
    assert seed != daily_seed("another", "dice", "1991-06-01")
    assert seed != daily_seed("secret", "rampcube", "1991-06-01")
    assert seed != daily_seed("secret", "dice", "1991-06-02")
