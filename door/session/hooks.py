"""What a feature may add to a call, and to the process that takes it."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any, NamedTuple, Protocol

from door.session.call import Call
from door.session.call_info import CallInfo
from door.store.data_folder import DataFolder
from door.store.database import Database
from door.store.players import PlayerRef
from games.protocol import RESERVED_MENU_KEYS

Step = Callable[[Call], Awaitable[object]]


class Service(Protocol):
    def beat(self) -> None:
        """About once a second, while the process has calls."""

    def close(self) -> None: ...


class MenuItem(NamedTuple):
    key: str  # Punctuation, or one of RESERVED_MENU_KEYS, that no other item has.
    label: str  # Up to 17 characters.
    open: Step
    # Its key works either way.
    is_listed: Callable[[Database, PlayerRef | None], bool] | None = None
    # For anybody else it is not listed, and its key does nothing.
    is_allowed: Callable[[Database, CallInfo, PlayerRef | None], bool] | None = None
    exists: Callable[[], bool] = lambda: True  # Whether this door has any use for it.


def check_menu_keys(items: Iterable[MenuItem]) -> None:
    """Raise ValueError for a key that would hide one item behind another, or behind a game."""
    taken = {"S": "sound", "Q": "leaving"}
    for key, label, *_ in items:
        if key in taken:
            raise ValueError(f"{label} cannot have the menu key {key}: it is for {taken[key]}")
        if key.isalnum() and key not in RESERVED_MENU_KEYS:
            raise ValueError(f"{label} cannot have the menu key {key}: a game may take it")
        taken[key] = label


class Hooks(NamedTuple):
    menu: Iterable[MenuItem] = ()
    # Once the caller has signed in or chosen to be a guest, before the menu.
    on_arrival: Step | None = None
    # However the call ends. It may start jobs, but cannot wait for them.
    on_leaving: Callable[[Call], None] | None = None
    # After a call or a command has changed the store. It may raise RampdoorError.
    after_change: Callable[[DataFolder, float], None] | None = None
    # The same, but only in a process that takes calls.
    after_call_writes: Callable[[DataFolder, float], None] | None = None
    # Once, with its Runtime, when a server has begun to listen.
    on_serving: Callable[[Any], None] | None = None
    # Each process makes one from its Runtime. A flow reaches it with `call.service(Class)`.
    service: Callable[[Any], Service] | None = None
