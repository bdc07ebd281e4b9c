"""What this feature adds to a call."""

from door.features.runs.lessons import Lessons
from door.session.hooks import Hooks, MenuItem
from games.catalogue import GAMES

HOOKS = Hooks(menu=[MenuItem("?", "How to play", lambda call: Lessons(call, GAMES.values()))])
