"""The commands that look after players. None holds the store's lock while it asks a question."""

import time
from argparse import Namespace
from contextlib import closing

from door.board import time_zone
from door.board.errors import RampdoorError
from door.console.command import JSON, PLAYERS, YES, Command, option
from door.console.folder import carry_out, open_store
from door.console.output import (
    say,
    show_json_array,
    show_table,
)
from door.console.sysop import Sysop
from door.features.players import changes, grants
from door.features.players import queries as admin
from door.features.players.queries import PlayerListing
from door.features.presence.folder import Listing
from door.store.data_folder import DataFolder
from door.store.players import HELD


def players(arguments: Namespace) -> None:
    with closing(admin.all_players(open_store(arguments).store)) as everyone:
        if arguments.json:
            show_json_array(map(_as_json, everyone))
        else:
            headings = ("No.", "Name", "Kind", "Games", "Last call", "Board", "User", "")
            show_table("Players", headings, everyone, _row)


def _last_call(player: PlayerListing) -> str:
    return str(time_zone.day_of(player.last_call)) if player.last_call else ""


def _row(player: PlayerListing) -> tuple[object, ...]:
    state = "held" if player.banned == HELD else "banned" if player.banned else ""
    return *player[:4], _last_call(player), player.board, player.number, state


def _as_json(player: PlayerListing) -> dict[str, object]:
    return player._asdict() | {
        "last_call": _last_call(player),
        "banned": bool(player.banned),
        "board": player.board or None,
        "number": player.number or None,
    }


def _chosen(arguments: Namespace) -> tuple[DataFolder, PlayerListing]:
    folder = open_store(arguments)
    return folder, admin.choose_player(folder.store, arguments.player)


def rename(arguments: Namespace) -> None:
    folder, player = _chosen(arguments)
    carry_out(arguments, folder, changes.rename(player, arguments.new_name))


def merge(arguments: Namespace) -> None:
    folder, source = _chosen(arguments)
    target = admin.choose_player(folder.store, arguments.into)
    with folder.store.transaction(write=False) as db:
        change = changes.merge(db, source, target)
    carry_out(arguments, folder, change)


def ban(arguments: Namespace) -> None:
    folder, player = _chosen(arguments)
    with folder.store.transaction(write=False) as db:
        change = changes.ban(db, player)
    carry_out(arguments, folder, change)


def unban(arguments: Namespace) -> None:
    folder, player = _chosen(arguments)
    carry_out(arguments, folder, changes.unban(player))


def delete(arguments: Namespace) -> None:
    folder, player = _chosen(arguments)
    carry_out(arguments, folder, changes.delete(player))


def reset_password(arguments: Namespace) -> None:
    folder, player = _chosen(arguments)
    with folder.store.transaction(write=False) as db:
        change = changes.reset_password(db, player)
    carry_out(arguments, folder, change)


def grant(arguments: Namespace) -> None:
    if arguments.player is not None:
        folder, player = _chosen(arguments)
        return carry_out(arguments, folder, changes.grant(player))
    with open_store(arguments).store.transaction(write=False) as db:
        holders = [changes.described(admin.listing(db, each)) for each in grants.holders(db)]
    for line in holders or ["Nobody has been granted the desk."]:
        say(line)


def revoke(arguments: Namespace) -> None:
    folder, player = _chosen(arguments)
    carry_out(arguments, folder, changes.revoke(player))


def kick(arguments: Namespace) -> None:
    folder = open_store(arguments)
    sysop = Sysop(folder, time.time)
    everyone = changes.presence(sysop).listings()

    def calls_of(player_id: int | None) -> list[Listing]:
        with sysop.reading() as db:
            return changes.calls_of(db, everyone, player_id)

    try:
        player = admin.choose_player(folder.store, arguments.player)
        name, calls = player.name, calls_of(player.id)
    except RampdoorError:
        # Guests, and newcomers who are still at the title, are not in the store.
        name = arguments.player
        calls = [call for call in calls_of(None) if call.name.casefold() == name.casefold()]
        if not calls:
            raise
    if not calls:
        raise RampdoorError(f"{name} is not on; see rampdoor who")
    for line in changes.kick(name, calls).make(sysop).said:
        say(line)


_WHICH = "a name, or a number from `rampdoor players`"
_PLAYER = option("player", help=_WHICH)

COMMANDS = [
    Command("players", "list the players", players, [JSON], group=PLAYERS),
    Command(
        "kick", "end a player's calls, and keep their game", kick, [_PLAYER, YES], group=PLAYERS
    ),
    Command("rename", "rename a player", rename, [_PLAYER, option("new_name")], group=PLAYERS),
    Command(
        "merge",
        "move a player's games to another",
        merge,
        [_PLAYER, option("into", help=_WHICH), YES],
        group=PLAYERS,
    ),
    Command("ban", "shut a player out and hide their scores", ban, [_PLAYER, YES], group=PLAYERS),
    Command("unban", "lift a ban", unban, [_PLAYER], group=PLAYERS),
    Command(
        "delete-player",
        "delete a player and all their games",
        delete,
        [_PLAYER, YES],
        group=PLAYERS,
    ),
    Command(
        "reset-password",
        "give a telnet account a new password",
        reset_password,
        [_PLAYER, YES],
        group=PLAYERS,
    ),
    Command(
        "grant",
        "let a player open the desk from the menu",
        grant,
        [option("player", nargs="?", help=f"{_WHICH} (default: list who may)"), YES],
        group=PLAYERS,
    ),
    Command("revoke", "take the desk from a player", revoke, [_PLAYER, YES], group=PLAYERS),
]
