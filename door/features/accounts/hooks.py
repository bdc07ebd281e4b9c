"""What this feature adds to a call."""

from door.features.accounts.options import show_options
from door.session.hooks import Hooks, MenuItem

HOOKS = Hooks(menu=[MenuItem("O", "Options", show_options)])
