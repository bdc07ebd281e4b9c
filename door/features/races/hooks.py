"""What this feature adds to a call."""

from door.features.races.flow import tell_of_races
from door.session.hooks import Hooks

HOOKS = Hooks(on_arrival=tell_of_races)
