"""What this feature adds to a call."""

from door.features.presence.flow import who_is_on
from door.features.presence.heartbeat import Heartbeat
from door.session.hooks import Hooks, MenuItem

HOOKS = Hooks(menu=[MenuItem("W", "Who is on", who_is_on)], service=Heartbeat)
