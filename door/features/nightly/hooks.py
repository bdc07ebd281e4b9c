"""What this feature adds to a call."""

from door.features.nightly.schedule import keep_watch, start_if_due
from door.session.hooks import Hooks

HOOKS = Hooks(after_call_writes=start_if_due, on_serving=keep_watch)
