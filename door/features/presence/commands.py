"""`rampdoor who`: the calls that are on now, on every node and server."""

import time
from argparse import Namespace

from door.console.command import CALLS, JSON, Command
from door.console.output import say, show_json_array, show_table, warn
from door.features.presence.folder import Listing, PresenceFolder
from door.store.data_folder import find_data_folder


def who(arguments: Namespace) -> None:
    """It does not open the store, so it works while the store is locked."""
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


COMMANDS = [Command("who", "list the callers who are on now", who, [JSON], group=CALLS)]
