"""What this feature adds to a call."""

from door.features.play.practice import practise
from door.session.hooks import Hooks, MenuItem

HOOKS = Hooks(menu=[MenuItem("P", "Practice", practise)])
