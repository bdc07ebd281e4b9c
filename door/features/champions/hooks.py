"""What this feature adds to a call."""

from door.features.champions.flow import hall_of_fame
from door.session.hooks import Hooks, MenuItem

HOOKS = Hooks(menu=[MenuItem("F", "Hall of fame", hall_of_fame)])
