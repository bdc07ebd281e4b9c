"""What this feature adds to a call."""

from door.features.bulletins.publish import publish_patiently
from door.session.hooks import Hooks

HOOKS = Hooks(after_change=publish_patiently)
