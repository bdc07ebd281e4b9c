"""What this feature adds to a call."""

from door.features.play.practice import can_practise, practise
from door.session.hooks import Hooks, MenuItem

HOOKS = Hooks(menu=[MenuItem("P", "Practice", practise, exists=can_practise)])
