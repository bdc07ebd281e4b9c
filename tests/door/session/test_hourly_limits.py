from door.session import limits as hourly_limits
from door.session.limits import HourlyLimits


def test_an_attempt_that_is_refused_does_not_lengthen_the_wait():
    limits = HourlyLimits()
    allowed = [limits.take("counter", 1, now) for now in (0, 1800, 3599, 3600)]
    assert allowed == [True, False, False, True]


def test_with_too_many_counters_the_one_used_least_recently_is_forgotten(monkeypatch):
    monkeypatch.setattr(hourly_limits, "_MAX_COUNTERS", 2)
    limits = HourlyLimits()
    for counter in ("busy", "quiet", "busy", "new"):
        limits.take(counter, 1, 0)
    allowed = [limits.take(counter, 1, 0) for counter in ("busy", "new", "quiet")]
    assert allowed == [False, False, True]
