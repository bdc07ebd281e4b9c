"""What this feature adds to a call."""

from door.features.daily.flow import show_daily
from door.session.hooks import Hooks, MenuItem

HOOKS = Hooks(menu=[MenuItem("T", "Today's challenge", show_daily)])
