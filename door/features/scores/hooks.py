"""What this feature adds to a call."""

from door.features.races.flow import watch_or_race
from door.features.scores.own_record import show_own_record
from door.features.tables.screen import browse_scores
from door.session.hooks import Hooks, MenuItem

HOOKS = Hooks(
    menu=[
        MenuItem("H", "High scores", lambda call: browse_scores(call, watch_or_race)),
        MenuItem("Y", "Your record", show_own_record),
    ]
)
