"""`rampdoor who` and `rampdoor kick`: the calls that are on now, on every node and server."""

import time
from argparse import Namespace

from door.cli.console import say, show_json_array, show_table, warn
from door.cli.store_access import log_change, open_store
from door.data_folder import DataFolder, find_data_folder
from door.errors import RampdoorError
from door.presence.folder import PresenceFolder
from door.presence.listing import Listing
from door.session.endings import KICKED, Ending
from door.store import admin, players
from games.words import counted


def who(arguments: Namespace) -> None:
    """This does not open the store, so it works while the store is locked."""
    path = find_data_folder(arguments.data)
    if not path.is_dir():
        warn(f"there is no folder {path}; if callers are on, check --data")
    presence, now = PresenceFolder(path, time.time), time.time()
    presence.clear_stale_files()
    calls = sorted(presence.listings(), key=lambda listing: listing.began)

    def as_json(call: Listing) -> dict[str, object]:
        keys = {"player": call.name or None, "node": call.node, "line": call.line}
        return keys | {"doing": call.doing, "seconds": call.seconds(now)}

    def row(call: Listing) -> tuple[object, ...]:
        node = "-" if call.node is None else call.node
        return call.name or "-", node, call.line, call.doing, call.seconds(now) // 60

    if arguments.json:
        show_json_array(map(as_json, calls))
    elif calls:
        show_table("Who is on", ("Player", "Node", "Line", "Doing", "Minutes"), calls, row)
    else:
        say("Nobody is on.")


def kick(arguments: Namespace) -> None:
    folder = open_store(arguments)
    presence = PresenceFolder(folder.path, time.time)
    try:
        player = admin.choose_player(folder.store, arguments.player)
        name, calls = player.name, _calls_of(folder, presence, player.id)
    except RampdoorError:
        # Guests, and newcomers who are still at the title, are not in the store.
        name = arguments.player
        strangers = _calls_of(folder, presence, None)
        if not (calls := [call for call in strangers if call.name.casefold() == name.casefold()]):
            raise
    if not calls:
        raise RampdoorError(f"{name} is not on; see rampdoor who")
    for call in calls:
        presence.order_end(call, KICKED.logged)
    log_change(f"kick {name}")
    say(f"Ending {counted(len(calls), 'call')} of {name}.")


def end_calls(folder: DataFolder, player_id: int, ending: Ending) -> None:
    """A ban or a deletion goes ahead even if the player's calls cannot be reached."""
    presence = PresenceFolder(folder.path, time.time)
    try:
        for call in _calls_of(folder, presence, player_id):
            presence.order_end(call, ending.logged)
    except OSError as error:
        warn(f"a call of theirs may still be on: {presence.path}: {error.strerror}")


def _calls_of(folder: DataFolder, presence: PresenceFolder, player_id: int | None) -> list[Listing]:
    """The store says whose each call is, since its player may have been renamed or merged."""
    calls = [call for call in presence.listings() if call.name]
    with folder.store.transaction(write=False) as db:
        return [
            call
            for call in calls
            if (players.find(db, call.player) if call.player else None) == player_id
        ]
