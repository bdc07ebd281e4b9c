"""What this feature adds to a call."""

from door.features.league.flow import open_league
from door.features.league.lease import start_sync_if_due
from door.session.hooks import Hooks, MenuItem
from door.store.dailies import is_in_league

HOOKS = Hooks(
    menu=[MenuItem("L", "The league", open_league, is_listed=lambda db, _: is_in_league(db))],
    after_call_writes=start_sync_if_due,
)
